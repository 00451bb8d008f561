// Package cache is a size-bounded store that many compiles share without a server.
//
// An entry is a directory of files that appear by rename. Every failure reads as a miss, so a
// full, read-only or damaged cache costs only time.
package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// DefaultLimit is the size bound in bytes, unless the user sets another.
const DefaultLimit = 5_000_000_000

// formatDir changes with the layout of entries. It also keeps Clear away from the user's own
// files, should the cache be pointed at a directory that has some.
const formatDir = "warpcc-v1"

// Store is a cache directory. The zero Store holds nothing and keeps nothing.
type Store struct {
	dir   string
	limit int64
}

// Open uses the cache under root, which is made on the first write.
func Open(root string, limit int64) Store {
	return Store{dir: filepath.Join(root, formatDir), limit: limit}
}

// Enabled reports whether the store can hold anything.
func (s Store) Enabled() bool { return s.dir != "" && s.limit > 0 }

// Limit is the size bound in bytes.
func (s Store) Limit() int64 { return s.limit }

// Entry gives the place for key, whether or not it holds anything.
func (s Store) Entry(key Key) Entry {
	if !s.Enabled() {
		return Entry{}
	}
	return Entry{dir: filepath.Join(s.dir, string(key))}
}

// Usage describes one entry.
type Usage struct {
	Key      Key
	Bytes    int64
	LastUsed time.Time
}

// Kind is the word that the entry's key was started with.
func (u Usage) Kind() string {
	kind, _, _ := strings.Cut(string(u.Key), "-")
	return kind
}

// List describes every entry, the most recently used first.
func (s Store) List() ([]Usage, error) {
	dirs, err := os.ReadDir(s.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Usage
	for _, dir := range dirs {
		info, err := dir.Info()
		if err != nil {
			continue // another compile removed it
		}
		entries = append(entries, Usage{Key(dir.Name()), sizeOf(filepath.Join(s.dir, dir.Name())), info.ModTime()})
	}
	slices.SortFunc(entries, func(a, b Usage) int { return b.LastUsed.Compare(a.LastUsed) })
	return entries, nil
}

func sizeOf(dir string) (total int64) {
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			total += info.Size()
		}
	}
	return total
}

// Trim keeps the most recently used entries that fit the bound. It passes over those that are
// being written; their writers trim when they finish.
func (s Store) Trim() {
	entries, _ := s.List()
	var kept int64
	for _, usage := range entries {
		if kept+usage.Bytes > s.limit && s.Entry(usage.Key).Remove() {
			continue
		}
		kept += usage.Bytes
	}
}

// Clear removes every entry.
func (s Store) Clear() error { return os.RemoveAll(s.dir) }
