package preamble

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

const (
	// maxChain bounds how many precompiled headers a compile opens, since each slows its lookups.
	maxChain = 6
	// maxSightings bounds the record of beginnings that have been compiled, for one set of flags.
	maxSightings = 4096
	// maxLeadingBytes is how far into a source its leading includes are looked for.
	maxLeadingBytes = 256 << 10
)

// beginning is the first units of a source.
type beginning struct {
	key    cache.Key
	beside string // the source's directory, if the units depend on it
}

// prepareIncludes extends the chain by as many of the source's leading includes as pay.
//
// Writing a header costs about a quarter more than parsing it, so a beginning is precompiled only
// when it comes a second time, in a rebuild or in another file.
func (h *Headers) prepareIncludes(ctx context.Context) {
	h.units = leadingUnits(readStart(cmp.Or(h.pass.SourceCopy.Path, h.pass.Source)))
	if len(h.pass.Forced) > 0 {
		h.units = slices.Insert(h.units, 0, unit{})
	}
	// Files that differ only in how they repeat the prelude's headers at the top begin alike.
	for len(h.units) > 0 && h.units[0].repeats && h.preludeIsStock() {
		h.units = h.units[1:]
	}
	flags := slices.Concat(h.pass.Flags, h.pass.Search, h.pass.Macros)
	beginnings := h.beginnings(flags)
	worthwhile, why := h.findLongest(beginnings)
	have := h.chain.last().To
	if have == len(beginnings) {
		return
	}
	seen := h.sight(flags, beginnings)
	want := min(worthwhile, seen)
	if want <= have {
		h.note(subjectIncludes, Skipped, why)
		return
	}
	parent := h.chain[:min(len(h.chain), maxChain-1)]
	if h.caution == together {
		parent = h.chain[:1]
	}
	flags = append(flags, plugin.Options{Copies: h.pass.HeaderCopies}.Flags()...)
	r := recipe{key: h.keyOf(beginnings[want-1]), flags: flags, instantiates: h.caution < plain, parent: parent, from: parent.last().To, to: want, beside: beginnings[want-1].beside}
	for _, unit := range h.units[r.from:r.to] {
		r.text += unit.text
	}
	if r.from == 0 {
		r.flags = append(r.flags, h.forcedFlags()...)
	}
	if why == firstSight {
		why = "they came a second time"
	}
	if built, ok := h.buildAndNote(ctx, subjectIncludes, r, why); ok {
		h.chain = slices.Concat(parent, chain{built})
	}
}

func (h *Headers) keyOf(b beginning) cache.Key { return cache.Key(fmt.Sprint(b.key, "-", h.caution)) }

const firstSight = "they are precompiled when they come a second time"

// findLongest takes the longest beginning that is stored and still holds. Where a longer one went
// stale, it returns how many units come before the edited header: those are worth building again.
func (h *Headers) findLongest(beginnings []beginning) (worthwhile int, why string) {
	worthwhile, why = len(beginnings), firstSight
	for _, b := range slices.Backward(beginnings) {
		entry := h.store.Cache.Entry(h.keyOf(b))
		m, ok := readManifest(entry)
		if !ok {
			continue
		}
		if change, holds := m.check(entry, h.store.CurrentDir); !holds {
			worthwhile, why = min(worthwhile, h.unitsBefore(m, change.file, m.To)), change.reason
			if worthwhile < m.To {
				entry.Remove()
			}
			continue
		}
		if m.Refusal != "" {
			worthwhile, why = min(worthwhile, m.UsableUnits), m.Refusal
			continue
		}
		if parents, ok := h.parentsOf(m); ok {
			h.chain = slices.Concat(parents, chain{{h.keyOf(b), m}})
			h.noteFound(subjectIncludes, m)
			break
		}
	}
	return worthwhile, why
}

func (h *Headers) parentsOf(m *manifest) (chain, bool) {
	if m.ParentPCH == h.chain[0].PCH.Path {
		return h.chain[:1:1], true
	}
	entry := h.store.Cache.Entry(m.Parent)
	parent, ok := readManifest(entry)
	if !ok || parent.PCH.Path != m.ParentPCH || parent.ParentPCH == "" {
		return nil, false
	}
	if _, holds := parent.check(entry, h.store.CurrentDir); !holds {
		return nil, false
	}
	parents, ok := h.parentsOf(parent)
	return append(parents, link{m.Parent, parent}), ok
}

// unitsBefore estimates how many units come before the one that read a file. Only speed rests on it.
func (h *Headers) unitsBefore(m *manifest, fileIndex, unknown int) int {
	if fileIndex < 0 {
		return unknown
	}
	count := m.From
	for i := m.From; i < m.To; i++ {
		for _, name := range h.units[i].includes {
			at := slices.IndexFunc(m.Files, func(f file) bool { return strings.HasSuffix("/"+f.Path, "/"+name.path) })
			if at == fileIndex {
				return i
			}
			if at >= 0 && at < fileIndex {
				count = i
			}
		}
	}
	return count
}

// beginnings keys each count of units by its text, so that files that begin alike share the work.
func (h *Headers) beginnings(flags []string) []beginning {
	key := h.newKey("includes").Add("prelude", h.chain.pch()).Add("flags", flags...).Add("forced", h.pass.Forced...)
	for _, repaired := range h.pass.HeaderCopies {
		key.Add("repaired", repaired.Original, filepath.Base(repaired.Path))
	}
	if len(h.pass.Forced) > 0 || slices.ContainsFunc(h.pass.Search, isRelativeSearch) {
		key.Add("directory", h.store.CurrentDir)
	}
	sourceDir, _ := filepath.Split(h.pass.Source)
	sourceDir = cmp.Or(strings.TrimSuffix(sourceDir, "/"), sourceDir, ".")
	var (
		beginnings []beginning
		beside     string
	)
	for _, unit := range h.units {
		if beside == "" && unit.mayLookIn(sourceDir) {
			beside = sourceDir
			key.Add("beside", beside, join(h.store.CurrentDir, beside))
		}
		key = cache.NewKey("includes").Add("before", key.Digest()).Add("unit", unit.text)
		beginnings = append(beginnings, beginning{key.Key(), beside})
	}
	return beginnings
}

func isRelativeSearch(flag string) bool {
	return flag != "-isystem" && !filepath.IsAbs(strings.TrimPrefix(flag, "-I"))
}

// mayLookIn reports whether the unit's meaning rests on the directory that its file is in.
func (u unit) mayLookIn(dir string) bool {
	return u.computed || u.probes || slices.ContainsFunc(u.includes, func(name headerName) bool {
		return name.quoted && (strings.HasPrefix(name.path, ".") || cache.StampOf(join(dir, name.path)).Exists())
	})
}

// sight records the beginnings, and returns the count of units in the longest that was seen before.
func (h *Headers) sight(flags []string, beginnings []beginning) (seen int) {
	const record = "keys"
	entry := h.store.Cache.Entry(h.newKey("sightings").Add("flags", flags...).Key())
	stored, _ := entry.Read(record)
	keys := strings.Fields(string(stored))
	for seen < len(beginnings) && slices.Contains(keys, string(beginnings[seen].key)) {
		seen++
	}
	if seen < len(beginnings) {
		for _, b := range beginnings[seen:] {
			keys = append(keys, string(b.key))
		}
		entry.Write(record, []byte(strings.Join(keys[max(len(keys)-maxSightings, 0):], "\n")))
	}
	return seen
}

// readStart reads regular files only: a pipe can be read once, and that is for Clang.
func readStart(path string) string {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	text, _ := io.ReadAll(io.LimitReader(file, maxLeadingBytes))
	return string(text)
}
