package reads

import (
	"os"
	"slices"
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/paths"
)

// Serves reports whether the user's -I and -isystem flags lead to the same files. A directory that has none of the
// headers that were asked for makes no difference.
func (s *Set) Serves(search []string) bool { return slices.Equal(s.relevant(search), s.Search) }

func (s *Set) relevant(search []string) (flags []string) {
	if len(search) == 0 {
		return nil
	}
	names := s.Names.split()
	for len(search) > 0 {
		count, dir := 1, strings.TrimPrefix(search[0], "-I")
		if search[0] == "-isystem" {
			count, dir = 2, search[1]
		}
		if hasAnyIn(dir, names) && !s.isStock(dir) {
			flags = append(flags, search[:count]...)
		}
		search = search[count:]
	}
	return flags
}

func (s *Set) isStock(dir string) bool {
	stamp := cache.StampOf(dir)
	return slices.ContainsFunc(s.Stock, func(own string) bool { return cache.StampOf(own) == stamp })
}

// hasAnyIn lists the directory, which is quicker than trying thousands of names.
func hasAnyIn(dir string, sortedNames []string) bool {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return !os.IsNotExist(err)
	}
	beginnings := []string{"./", "../"}
	for _, entry := range entries {
		beginnings = append(beginnings, entry.Name())
	}
	for _, beginning := range beginnings {
		first, _ := slices.BinarySearch(sortedNames, beginning)
		for _, name := range sortedNames[first:] {
			if !strings.HasPrefix(name, beginning) {
				break
			}
			if path := paths.From(dir, name); cache.StampOf(path).Exists() && !isDirectory(path) {
				return true
			}
		}
	}
	return false
}

// AskedFor gives the names of the headers.
func (s *Set) AskedFor() []string { return s.Names.split() }
