package cache

import (
	"context"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/zeebo/xxh3"
)

const (
	lockName     = "lock"
	lockPoll     = 10 * time.Millisecond
	checksumSize = 8
)

var errDisabled = errors.New("the cache is off")

// Entry is the directory of one key.
type Entry struct {
	dir   string
	store Store
}

// Path is where a file of the entry lies, for files that another program writes and reads.
func (e Entry) Path(name string) string { return filepath.Join(e.dir, name) }

// Read returns a record that Write stored, if it is there and whole, and marks the entry as used.
func (e Entry) Read(name string) ([]byte, bool) {
	if e.dir == "" {
		return nil, false
	}
	stored, err := os.ReadFile(e.Path(name))
	if err != nil || len(stored) < checksumSize {
		return nil, false
	}
	data := stored[checksumSize:]
	if binary.LittleEndian.Uint64(stored) != xxh3.Hash(data) {
		return nil, false
	}
	now := time.Now()
	_ = os.Chtimes(e.dir, now, now) // fails on a read-only cache, which is never trimmed
	return data, true
}

// Write stores a record, and reports whether it could.
func (e Entry) Write(name string, data []byte) bool {
	if e.create() != nil {
		return false
	}
	file, err := os.CreateTemp(e.dir, name+".*")
	if err != nil {
		return false
	}
	_, err = file.Write(append(binary.LittleEndian.AppendUint64(nil, xxh3.Hash(data)), data...))
	if errors.Join(err, file.Close()) != nil || os.Rename(file.Name(), e.Path(name)) != nil {
		_ = os.Remove(file.Name())
		return false
	}
	e.store.Grew(onDisk(1) + onDisk(int64(checksumSize+len(data))))
	return true
}

func (e Entry) create() error {
	if e.dir == "" {
		return errDisabled
	}
	return os.MkdirAll(e.dir, 0o700)
}

// Lock waits until no other process is filling the entry. The system drops the lock of a process
// that dies, so kill -9 blocks nobody.
func (e Entry) Lock(ctx context.Context) (unlock func(), err error) {
	if err := e.create(); err != nil {
		return nil, err
	}
	lock := flock.New(e.Path(lockName))
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}

// Empty removes the entry's files, and what a killed writer left. The caller holds the lock.
func (e Entry) Empty() {
	files, _ := os.ReadDir(e.dir)
	for _, file := range files {
		if file.Name() != lockName {
			_ = os.RemoveAll(e.Path(file.Name()))
		}
	}
}

// Remove deletes the entry unless it is being filled, and reports whether it did.
func (e Entry) Remove() bool {
	lock := flock.New(e.Path(lockName))
	if locked, err := lock.TryLock(); !locked && err == nil {
		return false
	}
	defer func() { _ = lock.Unlock() }()
	return os.RemoveAll(e.dir) == nil
}
