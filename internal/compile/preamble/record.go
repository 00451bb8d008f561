package preamble

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/zeebo/xxh3"

	"warpcc/internal/format/depfile"
	"warpcc/internal/sys/cache"
)

// buildLog is what Clang tells of a header that it precompiled.
type buildLog struct {
	depfile    string
	inclusions string // a file with a line for each time that a header was entered
	printed    string
	args       []string
	text       string
	started    int64
}

func (l buildLog) remove() {
	_ = os.Remove(l.depfile)
	_ = os.Remove(l.inclusions)
}

// record fills in what a new precompiled header depends on.
func (h *Headers) record(m *manifest, log buildLog, r recipe) error {
	rule, err := os.ReadFile(log.depfile)
	if err != nil {
		return err
	}
	entered, err := os.ReadFile(log.inclusions)
	if err != nil {
		return err
	}
	m.SearchDirs, m.Printed = splitSearchDirs(log.printed)
	isPrelude := len(r.parent) == 0
	var probers []string
	if !isPrelude {
		probers = r.parent.last().Probers
	}
	s := newSurvey(probers, sync.OnceValue(func() []sourced { return h.definitionsBefore(r) }))
	s.readFlags(log.args, isPrelude)
	s.read(m.Source, log.text, isPrelude)
	inherited := h.knownPaths(append(slices.Clone(r.parent), link{manifest: m}))
	for _, path := range depfile.Parse(string(rule)) {
		if _, known := inherited[h.absolute(path)]; known {
			continue
		}
		text, err := os.ReadFile(path)
		stamp := cache.StampOf(path)
		if err != nil || !isSettled(stamp, log.started) {
			return fmt.Errorf("%s changed during the compile: %w", path, errTransient)
		}
		m.Files = append(m.Files, file{Path: path, Stamp: stamp, Hash: xxh3.Hash128(text)})
		s.read(path, string(text), isPrelude)
	}
	s.followProbes()
	m.Probers = s.probers[builtinProbers:]
	m.noteInclusions(string(entered), s)
	lookups := s.allLookups(m)
	if m.Directories, err = findAbsences(lookups, m.SearchDirs, log.started); err != nil {
		return err
	}
	if !filepath.IsAbs(m.Source) || slices.ContainsFunc(m.Files, func(f file) bool { return !filepath.IsAbs(f.Path) }) ||
		slices.ContainsFunc(m.SearchDirs, func(dir string) bool { return !filepath.IsAbs(dir) }) {
		m.CurrentDir = h.store.CurrentDir
	}
	if isPrelude {
		m.Names, m.Words = newNameList(namesOf(lookups)), newWordSet(s.words)
	}
	if s.refusal.reason != "" {
		m.Refusal = s.refusal.file + " cannot be precompiled: " + s.refusal.reason
		m.UsableUnits = h.unitsBefore(m, slices.IndexFunc(m.Files, func(f file) bool { return f.Path == s.refusal.file }), m.To-1)
		return os.Remove(m.PCH.Path)
	}
	m.PCH.Stamp = cache.StampOf(m.PCH.Path)
	m.PCH.Hash, err = hashFile(m.PCH.Path)
	return err
}

// definitionsBefore reads the macros of the units that a recipe's parents hold, and of their headers.
func (h *Headers) definitionsBefore(r recipe) []sourced {
	s := newSurvey(nil, nil)
	for _, unit := range h.units[:r.from] {
		s.read(h.pass.Source, unit.text, false)
	}
	for _, parent := range r.parent[min(1, len(r.parent)):] {
		for _, f := range parent.Files {
			text, _ := os.ReadFile(f.Path) // if it is gone, the parent no longer holds
			s.read(f.Path, string(text), false)
		}
	}
	return s.defines
}

// noteInclusions keeps each header's spelling, and refuses headers that leave a push open: Clang
// stores no stack of macros or visibilities, and warns of one of packings.
func (m *manifest) noteInclusions(entered string, s *survey) {
	spellings, open := map[string]string{}, 0
	for line := range strings.Lines(entered) {
		path := strings.TrimSuffix(line, "\n")
		spellings[filepath.Clean(path)] = path
		open += s.balance[filepath.Clean(path)]
	}
	if open != 0 {
		s.refuse("it leaves a #pragma push open", "the last header")
	}
	for i, f := range m.Files {
		if spelled := spellings[filepath.Clean(f.Path)]; spelled != f.Path {
			m.Files[i].Spelled = spelled
		}
	}
}

// allLookups adds, for includes whose names come from macros, every name that a file read could have had.
func (s *survey) allLookups(m *manifest) []lookup {
	if len(s.computed) > 0 {
		for _, f := range m.Files {
			for _, dir := range m.SearchDirs {
				if name, ok := strings.CutPrefix(f.Path, strings.TrimPrefix(strings.TrimSuffix(dir, "/")+"/", "./")); ok {
					for _, near := range s.computed {
						s.lookups[lookup{name, near}] = true
					}
				}
			}
		}
	}
	return slices.Collect(maps.Keys(s.lookups))
}

func namesOf(lookups []lookup) (names []string) {
	for _, wanted := range lookups {
		names = append(names, wanted.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// splitSearchDirs takes the search path from what -v printed, missing directories included, and
// returns the messages that follow it.
func splitSearchDirs(printed string) (dirs []string, messages string) {
	listing, messages, _ := strings.Cut(printed, "End of search list.\n")
	inList := false
	for line := range strings.Lines(listing) {
		line = strings.TrimSuffix(line, "\n")
		if missing, ok := strings.CutPrefix(line, `ignoring nonexistent directory "`); ok {
			dirs = append(dirs, strings.TrimSuffix(missing, `"`))
		} else if dir, ok := strings.CutPrefix(line, " "); ok && inList {
			dirs = append(dirs, dir)
		}
		inList = inList || strings.HasSuffix(line, "search starts here:")
	}
	return dirs, messages
}
