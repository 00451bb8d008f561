// Package preamble precompiles what comes before a source's own code: the CUDA prelude, and on top
// of it the source's leading includes. Nearly all of a CUDA compile is parsing those.
//
// A stored header is used only while every file that it read has the same contents and every place
// where it looked for one in vain is still empty. What cannot be shown to hold is not cached.
package preamble

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
)

// Store hands out precompiled headers.
type Store struct {
	Cache      cache.Store
	Toolchain  string // changes whenever any part of the toolchain does
	CurrentDir string
	Env        []string
}

// link is a stored header. A chain is the prelude and the links that extend it, in order.
type (
	link struct {
		key cache.Key
		*manifest
	}
	chain []link
)

func (c chain) last() link { return c[len(c)-1] }

func (c chain) pch() string {
	if len(c) == 0 {
		return ""
	}
	return c.last().PCH.Path
}

// Headers is what the cache has for one pass.
type Headers struct {
	Events []Event

	store       Store
	pass        plan.Pass
	units       []unit
	beginnings  []beginning
	chain       chain
	caution     caution
	failedLinks int  // the length of the chain that did not build
	shadowed    bool // whether the prelude reads headers of the user's
}

// Prepare finds or builds the precompiled headers for a pass. It never fails; at worst there are none.
func (s Store) Prepare(ctx context.Context, pass plan.Pass) *Headers {
	h := &Headers{store: s, pass: pass}
	h.caution = h.readCaution()
	switch {
	case !s.Cache.Enabled():
		h.note(subjectPrelude, Skipped, "the cache is off")
	case slices.ContainsFunc(pass.Flags, func(flag string) bool { return strings.HasPrefix(flag, "@") }):
		h.note(subjectPrelude, Skipped, "the flags in an @file can change unseen")
	case h.caution == withoutAny:
		h.note(subjectPrelude, Skipped, unfit)
	case !h.preparePrelude(ctx):
	case h.caution == preludeOnly:
		h.note(subjectIncludes, Skipped, unfit)
	default:
		h.prepareIncludes(ctx)
	}
	return h
}

// Ready reports whether there is a precompiled header to use.
func (h *Headers) Ready() bool { return len(h.chain) > 0 }

// Flags stand in for the flags that include the prelude and the forced headers.
func (h *Headers) Flags() []string {
	flags, covered := h.chain.flagsFor(h.pass.Macros), h.chain.last().To
	if covered == 0 {
		return append(flags, h.forcedFlags()...)
	}
	if skipped := h.units[covered-1].end; skipped > 0 {
		flags = append(flags, "-Xclang", "-preamble-bytes="+strconv.Itoa(skipped)+",1")
	}
	return flags
}

func (h *Headers) forcedFlags() (flags []string) {
	for _, header := range h.pass.Forced {
		flags = append(flags, "-include", header)
	}
	return flags
}

// NewKey starts from all that shapes what Clang reads besides the flags.
func (s Store) NewKey(kind string) *cache.KeyBuilder {
	key := cache.NewKey(kind).Add("toolchain", s.Toolchain)
	for _, name := range searchVariables() {
		key.Add(name, os.Getenv(name))
	}
	return key
}

// searchVariables can each change where Clang looks for headers.
func searchVariables() []string {
	return []string{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE", "CCC_OVERRIDE_OPTIONS"}
}

// Outcome is what the cache did about one part of the headers.
type Outcome string

// The outcomes.
const (
	Hit     Outcome = "hit"
	Built   Outcome = "built"
	Missed  Outcome = "missed"
	NotKept Outcome = "not kept"
	Skipped Outcome = "not precompiled"
)

const (
	subjectPrelude  = "prelude"
	subjectIncludes = "leading includes"
)

// Event tells why the cache hit or missed.
type Event struct {
	Subject string
	Outcome Outcome
	Reason  string
	Start   time.Time // of a build
	Took    time.Duration
}

func (h *Headers) note(subject string, outcome Outcome, reason string) {
	h.Events = append(h.Events, Event{Subject: subject, Outcome: outcome, Reason: reason})
}

// noteFound reports whether a stored manifest has a header to use.
func (h *Headers) noteFound(subject string, m *manifest) bool {
	switch {
	case m.Refusal != "":
		h.note(subject, Skipped, m.Refusal)
	case m.To > 0:
		h.note(subject, Hit, fmt.Sprintf("%d of %d", m.To, len(h.units)))
	default:
		h.note(subject, Hit, "")
	}
	return m.Refusal == ""
}

func (h *Headers) buildAndNote(ctx context.Context, subject string, r recipe, why string) (link, bool) {
	event := Event{Subject: subject, Outcome: Built, Reason: why, Start: time.Now()}
	built, err := h.build(ctx, r)
	event.Took = time.Since(event.Start)
	if err != nil {
		event.Outcome, event.Reason = Skipped, err.Error()
	} else if built.Refusal != "" {
		event.Outcome, event.Reason = Skipped, built.Refusal
	}
	h.Events = append(h.Events, event)
	return built, event.Outcome == Built
}

func (e Event) String() string {
	text := e.Subject + " " + string(e.Outcome)
	if e.Took > 0 {
		text += fmt.Sprintf(" in %d ms", e.Took.Milliseconds())
	}
	if e.Reason != "" {
		text += " (" + e.Reason + ")"
	}
	return text
}
