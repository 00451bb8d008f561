// Package repair mends source that nvcc accepts and Clang does not. Each repair answers one of
// Clang's messages with edits to a private copy of the file, which keep its line numbers.
//
// A repair keeps the meaning that nvcc gives the code. Where it cannot be sure of that, it makes no
// edit and tells the user what to write.
package repair

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
	"warpcc/plugin"
)

// repair answers one kind of message.
type repair struct {
	name    string // says what the edits do, in a patch
	answers []plugin.ID
	propose func(fault) proposal
}

func repairs() []repair {
	return []repair{
		asmPercent(), asmComma(), asmObject(), asmImmediate(), asmString(), asmStringConstant(),
		launchShape(), launchBrackets(), templateKeyword(), needlessTemplate(), typenameKeyword(), badUnrollCount(), deductionGuide(),
		redeclaration(), destructorDefinition(), specialization(), eitherSide(), oneSidedCall(), unevaluatedCall(),
		sharedObject(), externShared(), deviceShared(), runtimeTemplate(), pointerCast(), pointerOrder(),
		variableArray(), bypassedInitializer(), emptyAssignment(),
	}
}

// proposal is empty if the message was about something else after all.
type proposal struct {
	changes []change
	advice  string // what to write, where no change would keep the meaning
}

func propose(changes ...change) proposal { return proposal{changes: changes} }

func advise(advice string) proposal { return proposal{advice: advice} }

// isNew reports whether the proposal can be carried out, and has not been.
func (p proposal) isNew() bool {
	return !slices.ContainsFunc(p.changes, func(c change) bool { return !c.file.accepts(c.edit) }) &&
		slices.ContainsFunc(p.changes, func(c change) bool { return !c.file.has(c.edit) })
}

// Setting is what repairs need to know of a pass.
type Setting struct {
	CurrentDir string
	Source     string
	IsHost     bool
	Foreign    []string // directories of the toolchain's headers, whose declarations stay as they are
}

// Set is the repairs of one pass.
type Set struct {
	Setting
	files map[string]*File // by absolute path; nil for those that cannot be read
}

// NewSet starts with no repairs.
func NewSet(setting Setting) *Set { return &Set{Setting: setting, files: map[string]*File{}} }

func (s *Set) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.CurrentDir, path)
}

func (s *Set) file(path string) *File {
	absolute := s.absolute(path)
	file, known := s.files[absolute]
	if !known && path != "" {
		if read, err := readFile(absolute); err == nil {
			file = read
		}
		s.files[absolute] = file
	}
	return file
}

// Files lists the repaired files by path.
func (s *Set) Files() (files []*File) {
	for _, path := range slices.Sorted(maps.Keys(s.files)) {
		if file := s.files[path]; file != nil && len(file.edits) > 0 {
			files = append(files, file)
		}
	}
	return files
}

func (s *Set) used(name string) bool {
	return slices.ContainsFunc(s.Files(), func(f *File) bool {
		return slices.ContainsFunc(f.edits, func(e edit) bool { return e.repair == name })
	})
}

func (s *Set) isForeign(c cursor) bool {
	return slices.ContainsFunc(s.Foreign, func(dir string) bool {
		return strings.HasPrefix(c.file.path, s.absolute(dir)+string(filepath.Separator))
	})
}

// answer finds the first repair that has something to say about a message.
func (s *Set) answer(message diag.Message) proposal {
	if !message.IsError() && !isProbe(message) {
		return proposal{}
	}
	for _, r := range repairs() {
		if !slices.Contains(r.answers, message.ID) {
			continue
		}
		p := r.propose(fault{message, s})
		for i := range p.changes {
			p.changes[i].repair = r.name
		}
		if p.isNew() || p.advice != "" {
			return p
		}
	}
	return s.otherName(message)
}

// otherName repairs a file that Clang also reached through a link. Without that it would take the
// repaired copy and the original for two headers, whatever "#pragma once" says.
func (s *Set) otherName(message diag.Message) (p proposal) {
	repaired := s.Files()
	if len(repaired) == 0 {
		return p
	}
	file := s.file(message.Place.File)
	for _, twin := range repaired {
		if file != nil && len(file.edits) == 0 && file.original == twin.original {
			for _, e := range twin.edits {
				p.changes = append(p.changes, change{file, e})
			}
		}
	}
	return p
}

// CanMend reports whether Mend would make a repair.
func (s *Set) CanMend(messages []diag.Message) bool {
	return slices.ContainsFunc(messages, func(m diag.Message) bool { return s.answer(m).isNew() })
}

// Mend answers the messages of a pass over the files as repaired so far, and reports whether there
// is anything new to try.
func (s *Set) Mend(messages []diag.Message) (mended bool) {
	// The messages' columns hold only until the first edit.
	var proposals []proposal
	for _, message := range messages {
		proposals = append(proposals, s.answer(message))
	}
	for _, p := range proposals {
		if p.isNew() {
			for _, c := range p.changes {
				c.file.add(c.edit)
			}
			mended = true
		}
	}
	return mended
}
