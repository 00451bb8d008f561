package resource

import (
	"context"
	"io/fs"
	"os"
	"time"

	"warpcc/internal/cache"
)

// AddTree adds the name and text of every file to a key.
func AddTree(key *cache.KeyBuilder, tree fs.FS) error {
	return fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(tree, path)
		key.Add(path, string(text))
		return err
	})
}

// Unpack returns a directory that holds a copy of tree.
func Unpack(ctx context.Context, kind string, tree fs.FS) (string, error) {
	key := cache.NewKey(kind)
	if err := AddTree(key, tree); err != nil {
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
