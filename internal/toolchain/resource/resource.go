// Package resource turns the sources in device/ and plugin/ into files that Clang can use, on first use.
//
// Resources live in the data directory, not in the cache: depfiles name them, and clearing the
// cache must not cost a rebuild of the plugin.
package resource

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/dirs"
)

const lockPoll = 20 * time.Millisecond

// Ensure returns the directory for key. If there is none, build fills a new one, which appears
// whole or not at all; other processes wait for it.
func Ensure(ctx context.Context, key cache.Key, build func(dir string) error) (string, error) {
	var failures []error
	for _, place := range []func() (string, error){dataRoot, privateTempRoot} {
		root, err := place()
		if err != nil {
			failures = append(failures, err)
			continue
		}
		dir := filepath.Join(root, string(key))
		if cache.StampOf(dir).Exists() {
			return dir, nil
		}
		lock := flock.New(dir + ".lock")
		if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
			failures = append(failures, err)
			continue
		}
		return dir, errors.Join(fill(dir, build), lock.Unlock())
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", fmt.Errorf("no place for warpcc's support files (set WARPCC_HOME to a writable directory): %w", failures[0])
}

func fill(dir string, build func(dir string) error) error {
	if cache.StampOf(dir).Exists() {
		return nil
	}
	partial := dir + ".partial"
	_ = os.RemoveAll(partial) // a killed build may have left it
	defer func() { _ = os.RemoveAll(partial) }()
	if err := os.Mkdir(partial, 0o777); err != nil {
		return err
	}
	if err := build(partial); err != nil {
		return err
	}
	return os.Rename(partial, dir)
}

func dataRoot() (string, error) {
	data, err := dirs.Data()
	if err != nil {
		return "", err
	}
	root := filepath.Join(data, "resources")
	return root, os.MkdirAll(root, 0o777)
}

// privateTempRoot serves sandboxes without a writable home. Clang loads code from here, so the
// directory must be this user's alone.
func privateTempRoot() (string, error) {
	root := filepath.Join(os.TempDir(), fmt.Sprintf("warpcc-resources-%d", os.Getuid()))
	if err := os.MkdirAll(root, 0o700); err != nil {
		return "", err
	}
	info, err := os.Lstat(root)
	if err != nil {
		return "", err
	}
	if !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a private directory", root)
	}
	return root, nil
}
