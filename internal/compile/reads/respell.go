package reads

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// move is how the paths that one include directory gives begin, before and after.
type move struct{ from, to string }

// Respelled gives the set as Clang would have read it with flags that name the same directories by other paths, and how
// the paths that change began. Files may also have been found in the directories of others.
func (s *Set) Respelled(search, others []string) (respelled Set, changed []string, ok bool) {
	respelled = *s
	if respelled.Search = s.relevant(search); len(respelled.Search) != len(s.Search) {
		return respelled, nil, false
	}
	var moves []move
	for i, flag := range s.Search {
		from, to := strings.TrimPrefix(flag, "-I"), strings.TrimPrefix(respelled.Search[i], "-I")
		if from != to && (!isSameDirectory(from, to) || strings.HasSuffix(from, "//") || strings.HasSuffix(to, "//")) {
			return respelled, nil, false
		}
		if moves = append(moves, move{asBeginning(from), asBeginning(to)}); from != to {
			changed = append(changed, asBeginning(from))
		}
	}
	for _, name := range s.Names.split() {
		if slices.ContainsFunc(changed, func(from string) bool { return strings.HasPrefix(name, from) }) {
			return respelled, nil, false // it may be the value of __FILE__
		}
		if filepath.IsAbs(name) {
			others = append(slices.Clip(others), name[:strings.LastIndexByte(name, '/')+1])
		}
	}
	for _, dir := range others {
		moves = append(moves, move{asBeginning(dir), asBeginning(dir)})
	}
	respelled.Files, respelled.Directories = slices.Clone(s.Files), slices.Clone(s.Directories)
	for i := range respelled.Files {
		now := movedPaths(respelled.Files[i].Path, moves)
		if len(now) > 1 {
			return respelled, nil, false // either directory may have given it
		}
		respelled.Files[i].Path = now[0]
	}
	for _, dir := range s.Directories {
		for _, path := range movedPaths(asBeginning(dir.Path), moves) {
			if path != asBeginning(dir.Path) {
				respelled.Directories = append(respelled.Directories, directory{path, dir.Stamp, dir.Absent})
			}
		}
	}
	return respelled, changed, true
}

func asBeginning(dir string) string { return strings.TrimSuffix(dir, "/") + "/" }

// movedPaths gives all that a path may have become.
func movedPaths(path string, moves []move) (now []string) {
	for _, m := range moves {
		if rest, isWithin := strings.CutPrefix(path, m.from); isWithin && !slices.Contains(now, m.to+rest) {
			now = append(now, m.to+rest)
		}
	}
	if len(now) == 0 {
		return []string{path}
	}
	return now
}

func isSameDirectory(a, b string) bool {
	first, err := os.Stat(a)
	second, secondErr := os.Stat(b)
	return err == nil && secondErr == nil && os.SameFile(first, second)
}
