// Package cache is a size-bounded store that many compiles share without a server.
//
// An entry is a directory of files that appear by rename. Every failure reads as a miss, so a
// full, read-only or damaged cache costs only time.
package cache

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// DefaultLimit is the size bound in bytes, unless the user sets another.
const DefaultLimit = 5_000_000_000

// formatDir changes with the layout of entries. It also keeps Clear away from the user's own
// files, should the cache be pointed at a directory that has some.
const formatDir = "warpcc-v1"

// Store is a cache directory. The zero Store holds nothing and keeps nothing.
type Store struct {
	dir   func() string // empty if there is none that is the user's own
	limit int64
}

// Open uses the cache under root, which is made on the first use.
func Open(root string, limit int64) Store {
	return Store{dir: sync.OnceValue(func() string { return ownDirectory(root) }), limit: limit}
}

// ownDirectory gives one that no other account can read or change, since entries hold the user's code and become it.
// Where accounts share a root, each gets its own.
func ownDirectory(root string) string {
	_ = os.MkdirAll(root, 0o777)
	for _, name := range []string{formatDir, fmt.Sprint(formatDir, "-", os.Getuid())} {
		dir := filepath.Join(root, name)
		_ = os.Mkdir(dir, 0o700)
		if info, err := os.Stat(dir); err == nil && info.IsDir() && isOwn(info) && (info.Mode().Perm()&0o077 == 0 || os.Chmod(dir, info.Mode().Perm()&0o700) == nil) {
			return dir
		}
	}
	return ""
}

// Enabled reports whether the store can hold anything.
func (s Store) Enabled() bool { return s.dir != nil && s.limit > 0 && s.dir() != "" }

// Limit is the size bound in bytes.
func (s Store) Limit() int64 { return s.limit }

// Entry gives the place for key, whether or not it holds anything.
func (s Store) Entry(key Key) Entry {
	if !s.Enabled() {
		return Entry{}
	}
	return Entry{dir: filepath.Join(s.dir(), string(key)), store: s}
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
	if s.dir == nil {
		return nil, nil
	}
	dirs, err := os.ReadDir(s.dir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var entries []Usage
	for _, dir := range dirs {
		info, err := dir.Info()
		if err != nil || !dir.IsDir() {
			continue // another compile removed it, or it is the ledger
		}
		entries = append(entries, Usage{Key(dir.Name()), sizeOf(filepath.Join(s.dir(), dir.Name())), info.ModTime()})
	}
	slices.SortFunc(entries, func(a, b Usage) int { return b.LastUsed.Compare(a.LastUsed) })
	return entries, nil
}

// Clear removes every entry.
func (s Store) Clear() error {
	if s.dir == nil {
		return nil
	}
	return os.RemoveAll(s.dir())
}

// Locks is a directory by which the compiles that share the store take turns, or "".
func (s Store) Locks() string {
	entry := s.Entry(NewKey("locks").Key())
	if entry.create() != nil {
		return ""
	}
	return entry.Path("")
}
