package cache

import (
	"encoding/binary"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ledgerName is a file that holds an estimate of the cache's size, never too low. It spares most
// writes a look at every entry.
const ledgerName = "size"

// Grew counts bytes that were added to an entry, and trims the cache if it is over its bound.
func (s Store) Grew(bytes int64) {
	if !s.Enabled() {
		return
	}
	path := filepath.Join(s.dir(), ledgerName)
	lock := flock.New(path)
	if lock.Lock() != nil {
		return
	}
	defer func() { _ = lock.Unlock() }()
	var size int64
	stored, _ := os.ReadFile(path)
	if _, err := binary.Decode(stored, binary.LittleEndian, &size); err == nil && size >= 0 && size+bytes <= s.limit {
		size += bytes
	} else {
		size = s.trimTo(s.limit - s.limit/10)
	}
	_ = os.WriteFile(path, binary.LittleEndian.AppendUint64(nil, uint64(size)), 0o600)
}

// Trim keeps the most recently used entries that fit the bound.
func (s Store) Trim() { s.trimTo(s.limit) }

// trimTo passes over the entries that are being written; their writers count them when they finish.
func (s Store) trimTo(bound int64) (kept int64) {
	entries, _ := s.List()
	for _, usage := range entries {
		if kept+usage.Bytes > bound && s.Entry(usage.Key).Remove() {
			continue
		}
		kept += usage.Bytes
	}
	return kept
}

// onDisk rounds up to the blocks that a file or a directory takes.
func onDisk(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

func sizeOf(dir string) int64 {
	total := onDisk(1)
	files, _ := os.ReadDir(dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil {
			total += onDisk(info.Size())
		}
	}
	return total
}
