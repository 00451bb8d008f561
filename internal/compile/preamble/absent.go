package preamble

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/sys/cache"
)

// absences finds the places where a header was looked for, or could have been, and was not.
type absences struct {
	started int64 // when Clang began to read
	stamps  map[string]cache.Stamp
	absent  map[string][]string
	err     error
}

// findAbsences tries each name in every directory, also in those after the one that has it, since
// #include_next goes on from there.
func findAbsences(lookups []lookup, searchDirs []string, started int64) ([]directory, error) {
	a := absences{started: started, stamps: map[string]cache.Stamp{}, absent: map[string][]string{}}
	for _, wanted := range lookups {
		if filepath.IsAbs(wanted.name) {
			a.probe(wanted.name)
			continue
		}
		if wanted.near != "" {
			a.probe(join(wanted.near, wanted.name))
		}
		for _, dir := range searchDirs {
			a.probe(join(dir, wanted.name))
		}
	}
	var directories []directory
	for _, path := range slices.Sorted(maps.Keys(a.absent)) {
		stamp := a.stamps[path]
		if !isSettled(stamp, started) || slices.ContainsFunc(a.absent[path], func(name string) bool { return isLink(join(path, name)) }) {
			stamp = cache.Stamp{}
		}
		directories = append(directories, directory{path, stamp, newNameList(a.absent[path])})
	}
	return directories, a.err
}

// probe notes the first part of a path that is missing, which stands for all that lies under it.
func (a *absences) probe(path string) cache.Stamp {
	if stamp, known := a.stamps[path]; known {
		return stamp
	}
	dir, name := ".", path
	if slash := strings.LastIndexByte(path, '/'); slash >= 0 {
		dir, name = path[:max(slash, 1)], path[slash+1:]
	}
	var stamp cache.Stamp
	if path == dir || a.probe(dir).Exists() {
		stamp = cache.StampOf(path)
		if !stamp.Exists() {
			a.absent[dir] = append(a.absent[dir], name)
		} else if !isSettled(stamp, a.started) && !isDirectory(path) {
			a.err = fmt.Errorf("%s changed during the compile: %w", path, errTransient)
		}
	}
	a.stamps[path] = stamp
	return stamp
}

// isLink finds links to nothing, whose target can appear without a change to their directory.
func isLink(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
