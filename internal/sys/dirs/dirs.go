// Package dirs says where warpcc keeps its files.
package dirs

import (
	"os"
	"path/filepath"
)

// Cache is the directory of what can be rebuilt at any time.
func Cache() (string, error) {
	if dir := os.Getenv("WARPCC_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "warpcc"), err
}

// Data is the directory of installed toolchains and of what was built for them.
func Data() (string, error) {
	if dir := os.Getenv("WARPCC_HOME"); dir != "" {
		return filepath.Abs(dir)
	}
	if dir := os.Getenv("XDG_DATA_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "warpcc"), nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "share", "warpcc"), err
}
