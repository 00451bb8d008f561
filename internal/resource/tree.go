package resource

import (
	"context"
	"io/fs"
	"os"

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
	return Ensure(ctx, key.Key(), func(dir string) error { return os.CopyFS(dir, tree) })
}
