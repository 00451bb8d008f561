// Package paths joins and splits paths as the kernel reads them. path/filepath takes "link/.." for ".",
// which names another place.
package paths

import (
	"cmp"
	"os"
	"path/filepath"
)

// From gives the path that name has for a process in dir.
func From(dir, name string) string {
	switch {
	case dir == "" || filepath.IsAbs(name):
		return name
	case os.IsPathSeparator(dir[len(dir)-1]):
		return dir + name
	default:
		return dir + string(filepath.Separator) + name
	}
}

// Dir gives the directory that holds path.
func Dir(path string) string {
	dir, _ := filepath.Split(path)
	return cmp.Or(dir, ".")
}

// Beside gives the path of name in the directory that holds path.
func Beside(path, name string) string {
	dir, _ := filepath.Split(path)
	return From(dir, name)
}
