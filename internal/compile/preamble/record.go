package preamble

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"warpcc/internal/compile/reads"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/paths"
	"warpcc/plugin"
)

// record fills in what a new precompiled header depends on. Clang began to read at the time started.
func (h *Headers) record(m *manifest, r recipe, listed plugin.Reads, started int64, entry cache.Entry) (err error) {
	if len(r.parent) > 1 { // so that it serves only where that one's directories are spelled alike
		listed.Names = append(listed.Names, r.parent.last().AskedFor()...)
	}
	if m.Set, err = reads.Record(listed, r.search, started); err != nil {
		return err
	}
	if !filepath.IsAbs(m.Source) || m.IsRelative() {
		m.CurrentDir = h.store.CurrentDir
	}
	if m.ParentPCH == "" && len(r.search) == 0 {
		m.Stock = listed.SearchDirs
	}
	m.Meanings, m.SameBefore = newMeanings(listed.Meanings), listed.SameBefore
	if m.Words = newWordSet(listed.Words); m.ParentPCH != "" {
		m.UsedWords = newWordSet(listed.UsedWords)
		m.Macros, m.IdleMacros, m.FixedPaths = h.pass.Macros, listed.IdleMacros, m.withOwnPaths(listed.FixedPaths)
	}
	if len(listed.Volatile) > 0 {
		m.Refusal, m.UsableUnits = "they use "+listed.Volatile[0], m.To-1
		return os.Remove(m.PCH.Path)
	}
	if err := h.listSpellings(m, m.Files, entry); err != nil {
		return err
	}
	m.PCH, err = reads.Own(m.PCH.Path)
	return err
}

// listSpellings keeps the names that the header, which was built from the given files, does not store as they are spelled.
func (h *Headers) listSpellings(m *manifest, built []reads.File, entry cache.Entry) (err error) {
	var names []byte
	for i, f := range m.Files {
		if h.stored(built[i].Path) != f.Path || built[i].Path != f.Path {
			names = fmt.Appendf(names, "%s\x00%s\x00", built[i].Path, f.Path)
		}
	}
	if len(names) == 0 {
		return nil
	}
	path := entry.Path(fmt.Sprintf("%s.%x.names", m.name(), xxh3.Hash128(names).Bytes()))
	if stored, _ := os.ReadFile(path); !bytes.Equal(stored, names) {
		err = output.WriteBytes(path, names)
	}
	if err == nil {
		m.Spellings, err = reads.Own(path)
	}
	return err
}

// stored is a file's name in a precompiled header: absolute, without "." but still with "..".
func (h *Headers) stored(path string) string {
	parts := strings.Split(paths.From(h.store.CurrentDir, path), "/")
	return "/" + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == "." }), "/")
}
