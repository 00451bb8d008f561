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

	"warpcc/internal/compile/reads"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/paths"
	"warpcc/plugin"
)

const (
	// maxChain bounds how many precompiled headers a compile opens, since each slows its lookups.
	maxChain = 6
	// maxSightings bounds the record of beginnings that have been compiled, for one set of flags.
	maxSightings = 8192
	// maxLeadingBytes is how far into a source its leading includes are looked for.
	maxLeadingBytes = 256 << 10
)

// beginning is the first units of a source. Its header is shared by all the sets of include directories and
// macros that make no difference to it. A set that does gets one of its own.
type beginning struct {
	shared, own cache.Key
	isTaken     bool   // whether the shared header is for other flags
	beside      string // the source's directory, if the units depend on it
}

func (b beginning) key() cache.Key {
	if b.isTaken {
		return b.own
	}
	return b.shared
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
	h.beginnings = h.findBeginnings()
	worthwhile, why := h.findLongest(ctx)
	have := h.chain.last().To
	if have == len(h.beginnings) {
		return
	}
	want := min(worthwhile, h.sight())
	if want <= have {
		h.note(subjectIncludes, Skipped, why)
		return
	}
	parent := h.chain[:min(len(h.chain), maxChain-1)]
	if h.caution == together {
		parent = h.chain[:1]
	}
	flags, last := slices.Concat(h.pass.Flags, h.pass.Search, h.pass.Macros, plugin.Options{Copies: h.pass.HeaderCopies}.Flags()), h.beginnings[want-1]
	r := recipe{key: h.keyOf(last), flags: flags, search: h.pass.Search, instantiates: h.caution < plain, isShared: !last.isTaken, parent: parent, from: parent.last().To, to: want, beside: last.beside}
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

func (h *Headers) keyOf(b beginning) cache.Key { return cache.Key(fmt.Sprint(b.key(), "-", h.caution)) }

const firstSight = "they are precompiled when they come a second time"

// findLongest takes the longest beginning that is stored and still holds. Where a longer one went
// stale, it returns how many units come before the edited header: those are worth building again.
func (h *Headers) findLongest(ctx context.Context) (worthwhile int, why string) {
	worthwhile, why = len(h.beginnings), firstSight
	for i := range slices.Backward(h.beginnings) {
		b := &h.beginnings[i]
		m, adapted, ok := h.load(ctx, h.keyOf(*b))
		if b.isTaken = m != nil && !ok; b.isTaken {
			m, adapted, ok = h.load(ctx, h.keyOf(*b))
		}
		if !ok {
			continue
		}
		entry := h.store.Cache.Entry(adapted.key)
		if change, holds := m.check(entry, h.store.CurrentDir); !holds {
			worthwhile, why = min(worthwhile, h.unitsBefore(m, change.File, m.To)), change.Reason
			if worthwhile < m.To {
				entry.Remove()
			}
			continue
		}
		if m.Refusal != "" {
			worthwhile, why = min(worthwhile, m.UsableUnits), m.Refusal
			continue
		}
		if parents, ok := h.parentsOf(ctx, m); ok {
			h.chain = slices.Concat(parents, chain{adapted})
			h.noteFound(subjectIncludes, m)
			break
		}
	}
	return worthwhile, why
}

// load gives a manifest as it is stored, or nil, and reports whether its header can serve this pass.
func (h *Headers) load(ctx context.Context, key cache.Key) (stored *manifest, adapted link, suits bool) {
	stored, ok := readManifest(h.store.Cache.Entry(key))
	if !ok {
		return nil, adapted, false
	}
	adapted, suits = h.adapt(ctx, link{key, stored})
	return stored, adapted, suits
}

func (h *Headers) parentsOf(ctx context.Context, m *manifest) (chain, bool) {
	if m.ParentPCH == h.chain[0].PCH.Path {
		return h.chain[:1:1], true
	}
	parent, adapted, ok := h.load(ctx, m.Parent)
	if !ok || parent.PCH.Path != m.ParentPCH || parent.ParentPCH == "" {
		return nil, false
	}
	if _, holds := parent.check(h.store.Cache.Entry(m.Parent), h.store.CurrentDir); !holds {
		return nil, false
	}
	parents, ok := h.parentsOf(ctx, parent)
	return append(parents, adapted), ok
}

// unitsBefore estimates how many units come before the one that read a file. Only speed rests on it.
func (h *Headers) unitsBefore(m *manifest, fileIndex, unknown int) int {
	if fileIndex < 0 {
		return unknown
	}
	count := m.From
	for i := m.From; i < m.To; i++ {
		for _, name := range h.units[i].includes {
			at := slices.IndexFunc(m.Files, func(f reads.File) bool { return strings.HasSuffix("/"+f.Path, "/"+name.path) })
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

// findBeginnings keys each count of units by its text, so that files that begin alike share the work.
func (h *Headers) findBeginnings() []beginning {
	key := h.store.NewKey("includes").Add("prelude", h.chain.pch()).Add("flags", h.pass.Flags...).Add("forced", h.pass.Forced...)
	for _, repaired := range h.pass.HeaderCopies {
		key.Add("repaired", repaired.Original, filepath.Base(repaired.Path))
	}
	if len(h.pass.Forced) > 0 {
		key.Add("directory", h.store.CurrentDir)
	}
	search, sourceDir := cache.NewKey("search").Add("flags", h.pass.Search...).Add("macros", h.pass.Macros...), h.sourceDir()
	if slices.ContainsFunc(h.pass.Search, isRelativeSearch) {
		search.Add("directory", h.store.CurrentDir)
	}
	var (
		beginnings []beginning
		beside     string
	)
	for _, unit := range h.units {
		if beside == "" && unit.mayLookIn(sourceDir) {
			beside = sourceDir
			key.Add("beside", beside, paths.From(h.store.CurrentDir, beside))
		}
		key = cache.NewKey("includes").Add("before", key.Digest()).Add("unit", unit.text).Add("found in", unit.homes(h.store.CurrentDir, h.pass.Search)...)
		beginnings = append(beginnings, beginning{shared: key.Key(), own: key.Key() + cache.Key(search.Digest()), beside: beside})
	}
	return beginnings
}

func (h *Headers) sourceDir() string {
	dir, _ := filepath.Split(h.pass.Source)
	return cmp.Or(strings.TrimSuffix(dir, "/"), dir, ".")
}

func isRelativeSearch(flag string) bool {
	return flag != "-isystem" && !filepath.IsAbs(strings.TrimPrefix(flag, "-I"))
}

// mayLookIn reports whether the unit's meaning rests on the directory that its file is in.
func (u unit) mayLookIn(dir string) bool {
	return u.computed || u.probes || slices.ContainsFunc(u.includes, func(name headerName) bool {
		return name.quoted && (strings.HasPrefix(name.path, ".") || cache.StampOf(paths.From(dir, name.path)).Exists())
	})
}

// homes tells the user's directory of each include, however it is spelled. Where these differ, no header can be shared.
func (u unit) homes(currentDir string, search []string) (dirs []string) {
	for _, name := range u.includes {
		if at := slices.IndexFunc(search, func(flag string) bool {
			return cache.StampOf(paths.From(strings.TrimPrefix(flag, "-I"), name.path)).Exists()
		}); at >= 0 {
			dir, _ := filepath.EvalSymlinks(paths.From(currentDir, strings.TrimPrefix(search[at], "-I"))) // only speed rests on it
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// sight records the beginnings, and returns the count of units in the longest that was seen before.
func (h *Headers) sight() (seen int) {
	const record = "keys"
	entry := h.store.Cache.Entry(h.store.NewKey("sightings").Add("flags", h.pass.Flags...).Key())
	stored, _ := entry.Read(record)
	keys := strings.Fields(string(stored))
	known := len(keys)
	for i, b := range h.beginnings {
		if slices.Contains(keys[:known], string(b.key())) {
			seen = i + 1
		}
		for _, key := range []string{string(b.shared), string(b.own)} {
			if !slices.Contains(keys[:known], key) {
				keys = append(keys, key)
			}
		}
	}
	if len(keys) > known {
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
