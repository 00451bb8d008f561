package repair

import (
	"os"
	"path/filepath"

	"warpcc/internal/format/overlay"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
)

// Overlay lays the repaired copies over the user's files, which keep their names in messages,
// depfiles and debug information.
type Overlay struct {
	// HeaderFlags depend only on the headers' paths and repaired texts, so they can key a precompiled header.
	HeaderFlags []string
	SourceFlags []string
	SourceCopy  string
}

// Overlay writes the copies to the cache, or to tempDir if that cannot hold them.
func (s *Set) Overlay(store cache.Store, tempDir string) (laid Overlay, err error) {
	var headers []*File
	for _, file := range s.Files() {
		if file.path != s.absolute(s.Source) {
			headers = append(headers, file)
			continue
		}
		var dir string
		if laid.SourceFlags, dir, err = layOver([]*File{file}, store, tempDir); err != nil {
			return laid, err
		}
		laid.SourceCopy = filepath.Join(dir, copyName(file.text()))
	}
	if len(headers) > 0 {
		laid.HeaderFlags, _, err = layOver(headers, store, tempDir)
	}
	return laid, err
}

func copyName(text string) string { return cache.NewKey("copy").Add("text", text).Digest() }

func layOver(files []*File, store cache.Store, tempDir string) (flags []string, dir string, err error) {
	key := cache.NewKey("repaired")
	for _, file := range files {
		key.Add(file.path, file.text())
	}
	const mapName, mark = "overlay.json", "mark"
	// The mark makes the entry's directory, and tells the cache that it is in use.
	entry := store.Entry(key.Key())
	if _, found := entry.Read(mark); found || entry.Write(mark, nil) {
		dir = entry.Path("")
		err = writeCopies(files, dir, mapName)
	}
	if dir == "" || err != nil {
		dir = filepath.Join(tempDir, string(key.Key()))
		if err = os.MkdirAll(dir, 0o777); err == nil {
			err = writeCopies(files, dir, mapName)
		}
	}
	return []string{"-ivfsoverlay", filepath.Join(dir, mapName)}, dir, err
}

func writeCopies(files []*File, dir, mapName string) error {
	var copies []overlay.File
	for _, file := range files {
		text := file.text()
		// Equal headers share a copy, so that a header reached through a link is still one file.
		path := filepath.Join(dir, copyName(text))
		if err := ensureFile(path, text); err != nil {
			return err
		}
		copies = append(copies, overlay.File{SeenAs: file.path, Contents: path})
	}
	return ensureFile(filepath.Join(dir, mapName), string(overlay.Text(overlay.OverlayFirst, copies...)))
}

// ensureFile leaves a sound file alone, since another compile may be reading it.
func ensureFile(path, text string) error {
	if stored, err := os.ReadFile(path); err == nil && string(stored) == text {
		return nil
	}
	return output.WriteBytes(path, []byte(text))
}
