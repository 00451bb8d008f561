package preamble

import (
	"context"
	"os"
	"slices"
	"strings"

	"warpcc/internal/sys/run"
	"warpcc/plugin"
)

// adapt gives a stored header as this pass is to see it, if it is what the pass's own flags would have given. The two may
// differ in macros that the headers leave alone, and in how they spell an include directory.
func (h *Headers) adapt(ctx context.Context, stored link) (link, bool) {
	if stored.isForAnother(h.store.CurrentDir) || !stored.servesMacros(h.pass.Macros) {
		return stored, false
	}
	if stored.Serves(h.pass.Search) {
		return stored, true
	}
	return h.respell(ctx, stored)
}

func (m *manifest) servesMacros(macros []string) bool {
	allBuilt, allWanted := byMacro(m.Macros), byMacro(macros)
	for name := range byMacro(slices.Concat(m.Macros, macros)) {
		built, wanted := allBuilt[name], allWanted[name]
		switch {
		case slices.Equal(built, wanted):
		case len(built) == 0 && !m.Words.mayHave(name):
		case len(wanted) == 0 && slices.Contains(m.IdleMacros, name):
		default:
			return false
		}
	}
	return true
}

// byMacro groups -D and -U flags, in their order.
func byMacro(flags []string) map[string][]string {
	groups := map[string][]string{}
	for _, flag := range flags {
		name := macroName(flag)
		groups[name] = append(groups[name], flag)
	}
	return groups
}

// flagsFor load a chain.
func (c chain) flagsFor(macros []string) (flags []string) {
	if len(c) == 0 {
		return nil
	}
	var options plugin.Options
	for _, link := range c {
		if link.Spellings.Path != "" {
			options.Spellings = append(options.Spellings, link.Spellings.Path)
		}
	}
	wanted := byMacro(macros)
	for _, flag := range c.last().Macros {
		if name := macroName(flag); len(wanted[name]) == 0 {
			options.Undefined = append(options.Undefined, name)
		}
	}
	return append(options.Flags(), "-Xclang", "-include-pch", "-Xclang", c.pch())
}

// respell takes only a header that stands on the prelude. One on top of another holds that one's paths too, in the
// templates that it has instantiated.
func (h *Headers) respell(ctx context.Context, stored link) (link, bool) {
	mapsPaths := slices.ContainsFunc(h.pass.Flags, func(flag string) bool { return strings.Contains(flag, "-prefix-map=") })
	if stored.ParentPCH != h.chain[0].PCH.Path || stored.Refusal != "" || stored.Printed != "" || mapsPaths || len(h.pass.Forced) > 0 || !h.preludeIsStock() {
		return stored, false
	}
	others := slices.Clip(h.chain[0].Stock)
	if beside := h.beginnings[stored.To-1].beside; beside != "" {
		others = append(others, beside)
	}
	adapted := *stored.manifest
	set, changed, ok := stored.Respelled(h.pass.Search, others)
	if !ok || holdsAny(stored.FixedPaths, changed) {
		return stored, false
	}
	if fixed, err := h.survey(ctx, stored); err != nil || holdsAny(fixed, changed) {
		return stored, false
	}
	adapted.Set = set
	return link{stored.key, &adapted}, h.listSpellings(&adapted, stored.Files, h.store.Cache.Entry(stored.key)) == nil
}

func holdsAny(texts, parts []string) bool {
	return slices.ContainsFunc(texts, func(text string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
	})
}

// survey gives the strings of a header that may hold a path, and that the plugin cannot change.
func (h *Headers) survey(ctx context.Context, stored link) ([]string, error) {
	entry, record := h.store.Cache.Entry(stored.key), stored.name()+".fixed"
	if data, found := entry.Read(record); found {
		return strings.Split(string(data), "\x00"), nil
	}
	list, err := os.CreateTemp(entry.Path(""), "survey")
	if err != nil {
		return nil, err
	}
	defer func() { _, _ = list.Close(), os.Remove(list.Name()) }()
	command := run.New(h.pass.Clang, h.pass.Flags, stored.Search, stored.Macros, chain{h.chain[0], stored}.flagsFor(stored.Macros),
		plugin.Options{Reads: list.Name(), Copies: h.pass.HeaderCopies, Survey: true, Stop: true}.Flags()).With("-S", "-o", os.DevNull, os.DevNull)
	command.Env = h.store.Env
	if _, err := command.Capture(ctx); err != nil {
		return nil, err
	}
	listed, err := os.ReadFile(list.Name())
	if err != nil {
		return nil, err
	}
	fixed := stored.withOwnPaths(plugin.ParseReads(string(listed)).FixedPaths)
	entry.Write(record, []byte(strings.Join(fixed, "\x00")))
	return fixed, nil
}

// withOwnPaths keeps the texts that hold one of the user's directories.
func (m *manifest) withOwnPaths(texts []string) []string {
	return slices.DeleteFunc(texts, func(text string) bool {
		return !slices.ContainsFunc(m.Search, func(flag string) bool { return strings.Contains(text, strings.TrimPrefix(flag, "-I")) })
	})
}
