package pass

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/compile/preamble"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

// maxKnown is how many of a source's last modules are recognised.
const maxKnown = 8

// Fused is Whole, but does only what the store lacks: nothing if no file has changed, and only the front end if its
// module has not.
func (r Runner) Fused(ctx context.Context, p plan.Pass, kin Kin) (Result, error) {
	if !p.IsReusable || !r.Headers.Cache.Enabled() {
		return r.Whole(ctx, p)
	}
	known, err := r.memoryOf(p)
	if err != nil {
		result, _, failure := r.untilKnown(ctx, p)
		return result.after(notReused(err.Error())), failure
	}
	var found *outcome
	why := "the front end was asked to run"
	if !r.Recompile && !r.Repairs.Afresh {
		found, why = known.recall()
	}
	if found != nil {
		if messages, err := found.replay(p); err == nil && r.Results.Fetch(r.codeKey(p, found.module), []string{p.Output}) {
			return Result{Messages: messages, Reused: true, Events: []preamble.Event{{Subject: subjectPass, Outcome: preamble.Hit}}}, nil
		}
		why = "it has been trimmed away"
	}
	result, err := r.remembering(ctx, p, kin, known)
	if err == nil && kin.HasOthers {
		r.noteRange(p, result)
	}
	return result.after(notReused(why)), err
}

// remembering runs the front end or takes the leader's, and keeps its outcome once the back end's result is stored.
func (r Runner) remembering(ctx context.Context, p plan.Pass, kin Kin, known *memory) (front Result, err error) {
	remember := func(last Result, module string, err error) (Result, error) {
		if err == nil && module != "" {
			if refusal := known.remember(front, module); refusal != nil {
				last.Events = append(last.Events, preamble.Event{Subject: subjectPass, Outcome: preamble.NotKept, Reason: refusal.Error()})
			}
		}
		return last, err
	}
	switch gpus, isServed := kin.Leader.serves(ctx, p); {
	case isServed:
		front, err = following(p, kin.Leader, gpus)
	case kin.IsFollowed:
		front, err = r.leading(ctx, p)
	default:
		var module string
		front, module, err = r.untilKnown(ctx, p)
		return remember(front, module, err)
	}
	front.Rest = func(ctx context.Context) (Result, error) { return remember(r.fromLead(ctx, p, front.lead)) }
	return front, err
}

func (r Result) after(event preamble.Event) Result {
	r.Events = slices.Insert(r.Events, 0, event)
	return r
}

func (r Runner) codeKey(p plan.Pass, module string) cache.Key {
	return plan.BackEnd{Pass: p}.Key(r.Headers.Toolchain+r.Repairs.Version, module)
}

// untilKnown stops after the front end if the store has the back end's result. It gives the module's digest, if
// that says all about the result.
func (r Runner) untilKnown(ctx context.Context, p plan.Pass) (result Result, module string, err error) {
	const record = "modules"
	history := r.Headers.Cache.Entry(r.codeKey(p, "of "+p.Source))
	stored, _ := history.Read(record)
	asked := plugin.Options{Digest: r.scratch("digest"), Known: strings.Fields(string(stored))}
	hashing := p
	hashing.Job, hashing.Reads = slices.Concat(p.Job, asked.Flags()), r.scratch("reads")
	stopping := r
	if !p.IsHost() && p.IsRepeatable && !r.Recompile && !slices.Contains(p.Flags, "-g") {
		stopping.outlines = &outlines{r.commandKey("outlines", p).Digest(), asked}
	}
	result, err = stopping.bothEnds(ctx, hashing)
	digest, _ := os.ReadFile(asked.Digest)
	if info, statErr := os.Stat(asked.Digest); statErr == nil {
		result.HandedOver = info.ModTime()
	}
	if err != nil {
		return result, "", err
	}
	module, _, warned := strings.Cut(string(digest), plugin.WarnedMark)
	key, outputs := r.codeKey(p, module), []string{p.Output}
	if !slices.Contains(asked.Known, module) {
		if err = finish(p); err != nil || module == "" {
			return result, "", err
		}
		r.Results.Keep(key, outputs)
		if !warned && !slices.ContainsFunc(result.Messages, mayBeBackEnds) {
			history.Write(record, []byte(strings.Join(append(asked.Known[max(len(asked.Known)+1-maxKnown, 0):], module), " ")))
		}
		return result, module, nil
	}
	if result.Reused = r.Results.Fetch(key, outputs); result.Reused {
		return result, module, nil
	}
	history.Remove() // the result has been trimmed away
	result, err = r.Whole(ctx, p)
	return result, "", err
}

// mayBeBackEnds finds a message that would be lost with the back end's run.
func mayBeBackEnds(message diag.Message) bool {
	return message.ID == "" || strings.Contains(string(message.ID), "_fe_")
}

func (r Runner) scratch(kind string) string { return filepath.Join(r.TempDir, kind+"-"+rand.Text()) }
