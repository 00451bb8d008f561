package preamble

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"warpcc/internal/sys/cache"
	"warpcc/plugin"
)

// record fills in what a new precompiled header depends on. Clang began to read at the time started.
func (h *Headers) record(m *manifest, reads plugin.Reads, started int64, entry cache.Entry) (err error) {
	if m.Files, err = stampFiles(reads.Files, started); err != nil {
		return err
	}
	if m.Directories, err = findAbsences(reads.Missing, started); err != nil {
		return err
	}
	isRelative := func(path string) bool { return !filepath.IsAbs(path) }
	if isRelative(m.Source) || slices.ContainsFunc(reads.Missing, isRelative) || slices.ContainsFunc(m.Files, func(f file) bool { return isRelative(f.Path) }) {
		m.CurrentDir = h.store.CurrentDir
	}
	if m.ParentPCH == "" {
		m.SearchDirs, m.Names, m.Words = reads.SearchDirs, newNameList(slices.Sorted(slices.Values(reads.Names))), newWordSet(reads.Words)
	}
	if len(reads.Volatile) > 0 {
		m.Refusal, m.UsableUnits = "they use "+reads.Volatile[0], m.To-1
		return os.Remove(m.PCH.Path)
	}
	if err := h.listSpellings(m, entry); err != nil {
		return err
	}
	m.PCH.Stamp = cache.StampOf(m.PCH.Path)
	m.PCH.Hash, err = hashFile(m.PCH.Path)
	return err
}

// stampFiles gives a stamp only to the very bytes that Clang has read.
func stampFiles(read []plugin.File, started int64) (files []file, err error) {
	places := map[string]int{}
	for _, f := range read {
		at, known := places[f.Path]
		if !known {
			at, places[f.Path] = len(files), len(files)
			stamped := file{Path: f.Path, Stamp: cache.StampOf(f.Path), IsSystem: true}
			if stamped.Hash, err = hashFile(f.Path); err != nil || cache.StampOf(f.Path) != stamped.Stamp || !isSettled(stamped.Stamp, started) {
				return nil, changed(f.Path)
			}
			files = append(files, stamped)
		}
		files[at].IsSystem = files[at].IsSystem && f.IsSystem
		if f.Hash != "" && f.Hash != hexOf(files[at].Hash) {
			return nil, changed(f.Path)
		}
	}
	return files, nil
}

func hexOf(hash xxh3.Uint128) string { return fmt.Sprintf("%016x%016x", hash.Hi, hash.Lo) }

func changed(path string) error {
	return fmt.Errorf("%s changed during the compile: %w", path, errTransient)
}

// listSpellings keeps the names that the header does not store as they were spelled.
func (h *Headers) listSpellings(m *manifest, entry cache.Entry) error {
	var names []string
	for _, f := range m.Files {
		if h.stored(f.Path) != f.Path {
			names = append(names, f.Path)
		}
	}
	if len(names) == 0 {
		return nil
	}
	text := []byte(strings.Join(names, "\x00"))
	path := entry.Path(filepath.Base(m.PCH.Path) + ".names")
	err := os.WriteFile(path, text, 0o600)
	m.Spellings = file{Path: path, Stamp: cache.StampOf(path), Hash: xxh3.Hash128(text)}
	return err
}

// stored is a file's name in a precompiled header: absolute, without "." but still with "..".
func (h *Headers) stored(path string) string {
	parts := strings.Split(join(h.store.CurrentDir, path), "/")
	return "/" + strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" || part == "." }), "/")
}
