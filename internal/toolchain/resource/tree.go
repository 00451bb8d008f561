package resource

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/zeebo/xxh3"

	"warpcc/internal/sys/cache"
)

// addTree adds the name and hash of every file to a key. Each compile does this, so the files pass
// through one buffer: fresh memory costs more than the hashing.
func addTree(key *cache.KeyBuilder, tree fs.FS) error {
	hasher, buffer := xxh3.New(), make([]byte, 4096)
	return fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := tree.Open(path)
		if err != nil {
			return err
		}
		hasher.Reset()
		_, err = io.CopyBuffer(hasher, file, buffer)
		hash := hasher.Sum128().Bytes()
		key.Add(path, string(hash[:]))
		return errors.Join(err, file.Close())
	})
}

// Unpack returns a directory that holds a copy of tree.
func Unpack(ctx context.Context, kind string, tree fs.FS) (string, error) {
	key := cache.NewKey(kind)
	if err := addTree(key, tree); err != nil {
		return "", err
	}
	return Ensure(ctx, key.Key(), func(dir string) error {
		err := os.CopyFS(dir, tree)
		// A header stamped in the tick in which a compile starts counts as edited during it, and
		// the first compile after an install would throw away the prelude that it had built.
		time.Sleep(cache.ClockTick)
		return err
	})
}
