// Package reads tells whether Clang would read the same again: whether every file has the same contents, and every
// place where it looked for one in vain is still empty.
package reads

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/format/codec"
	"warpcc/plugin"
)

// Set is what one run of Clang has read, beside its source and a precompiled header.
type Set struct {
	Files       []File
	Directories []directory

	Names  nameList // of headers as they were asked for, sorted
	Search []string // the user's flags for those directories that have any of the names
	Stock  []string // directories that the user may name again without effect
}

// ErrChanging says that what Clang has read is no longer there.
var ErrChanging = errors.New("the next compile will try again")

func changed(path string) error {
	return fmt.Errorf("%s changed during the compile: %w", path, ErrChanging)
}

// Record stamps what the plugin has listed. Clang was given the user's flags in search, and began to read at the
// time started.
func Record(listed plugin.Reads, search []string, started int64) (s Set, err error) {
	s.Names = newNameList(slices.Compact(slices.Sorted(slices.Values(listed.Names))))
	// This comes first, so that a header that has appeared by now is found below.
	s.Search = s.relevant(search)
	if s.Files, err = stampFiles(listed.Files, started); err != nil {
		return s, err
	}
	s.Directories, err = findAbsences(listed.Missing, started)
	return s, err
}

// Change is a reason why a set no longer holds.
type Change struct {
	Reason string // empty if it holds
	File   int    // the index of the file that changed, or -1
}

// Check compares the set with the disk. Files that were only touched get new stamps, which are worth saving.
func (s *Set) Check() (change Change, restamped bool) {
	var inodes []uint64 // as they were, if any stamp has moved
	for i := range s.Files {
		stamp, same := s.Files[i].compare()
		if !same {
			return Change{s.Files[i].Path + " changed", i}, false
		}
		if stamp != s.Files[i].Stamp {
			if inodes == nil {
				inodes = s.inodes()
			}
			s.Files[i].Stamp, restamped = stamp, true
		}
	}
	// "#pragma once" goes by a file's identity, so a link and a copy are not the same.
	if restamped && !slices.Equal(firstPlaces(inodes), firstPlaces(s.inodes())) {
		return Change{"a header has become a link, or has ceased to be one", -1}, false
	}
	for _, dir := range s.Directories {
		if path, appeared := dir.newcomer(); appeared {
			return Change{path + " appeared", -1}, false
		}
	}
	return Change{}, restamped
}

func (s *Set) inodes() []uint64 {
	inodes := make([]uint64, len(s.Files))
	for i, f := range s.Files {
		inodes[i] = f.Stamp.Inode
	}
	return inodes
}

// firstPlaces gives for each value the index at which it first occurs.
func firstPlaces(values []uint64) []int {
	first, places := map[uint64]int{}, make([]int, len(values))
	for i, value := range values {
		if _, seen := first[value]; !seen {
			first[value] = i
		}
		places[i] = first[value]
	}
	return places
}

// Sets are those of a precompiled chain and of the run that used it.
type Sets []Set

// Check is Set.Check for a compile with the user's flags in search.
func (all Sets) Check(search []string) (change Change, restamped bool) {
	for i := range all {
		if !all[i].Serves(search) {
			return Change{"the include directories differ", -1}, false
		}
		change, moved := all[i].Check()
		if change.Reason != "" {
			return change, false
		}
		restamped = restamped || moved
	}
	return Change{}, restamped
}

// IsRelative reports whether any path means something else in another directory.
func (s *Set) IsRelative() bool {
	return slices.ContainsFunc(s.Files, func(f File) bool { return !filepath.IsAbs(f.Path) }) ||
		slices.ContainsFunc(s.Directories, func(d directory) bool { return !filepath.IsAbs(d.Path) })
}

// Visit is for package codec.
func (s *Set) Visit(c *codec.Codec) {
	codec.List(c, &s.Files, (*File).Visit)
	codec.List(c, &s.Directories, (*directory).visit)
	c.String((*string)(&s.Names))
	c.Texts(&s.Search)
	c.Texts(&s.Stock)
}

// Visit is for package codec.
func (all *Sets) Visit(c *codec.Codec) { codec.List(c, (*[]Set)(all), (*Set).Visit) }

// nameList is file names in one string, since most compiles read it and never look inside.
type nameList string

func newNameList(names []string) nameList { return nameList(strings.Join(names, "\x00")) }

func (l nameList) split() []string {
	if l == "" {
		return nil
	}
	return strings.Split(string(l), "\x00")
}
