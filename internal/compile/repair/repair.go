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
	name    string      // says what the edits do, in a patch
	answers []plugin.ID // nil for any error
	propose func(fault) proposal
	lasts   lasting
}

// lasting says when a repair may be made without waiting for the error, which must not change what is compiled.
type lasting uint8

const (
	whileNeeded lasting = iota // the types in other files decide whether it is needed
	withText                   // the text that it edits decides, if the message is about no other file
	always                     // where it is not needed, it changes nothing but columns
	inPlace                    // nor the columns of any code
	withHeaders                // all the text before it decides, if the error arose as a header was read
)

// of narrows a repair's kind to what holds of one fault.
func (l lasting) of(f fault) lasting {
	switch {
	case l == withHeaders && len(f.InInstance) == 0 && !f.isInLateBody():
		return withHeaders
	case l == inPlace, l == always && !f.set.KeepsColumns, (l == always || l == withText) && f.isAboutOneText():
		return withText
	default:
		return whileNeeded
	}
}

func repairs() []repair {
	return []repair{
		asmPercent(), asmComma(), asmObject(), asmImmediate(), asmString(), asmStringConstant(),
		launchShape(), launchBrackets(), templateKeyword(), templateDestructor(), needlessTemplate(), typenameKeyword(), badUnrollCount(), hostUnrollCount(), deductionGuide(),
		libraryRedeclaration(), redeclaration(), destructorDefinition(), specialization(), eitherSide(), unsidedHost(), oneSidedCall(), unevaluatedCall(),
		sharedObject(), externShared(), deviceShared(), runtimeTemplate(), pointerCast(), pointerOrder(),
		variableArray(), bypassedInitializer(), emptyAssignment(),
		asmCapture(), asmMissingOperand(), dependentMember(), shadowedDefault(), staticThroughObject(), constantFloat(), voidPointer(),
		staticLocal(), memberLaunch(), deviceAddress(), unnamedStruct(), sharedOnHost(),
		unsidedInitializer(), lenientArithmetic(), integerPack(), lateDefault(), idleRestrict(),
		functionAsObject(), extraQualification(), argumentPack(), packTie(), misplacedAttribute(), voidSize(), templateAsArgument(), neverConstant(), neverConstantDeclaration(),
		lateTemplate(), // last, since it answers what no repair of the statement itself does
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
	CurrentDir   string
	Source       string
	IsHost       bool
	KeepsColumns bool     // whether the output has debug information
	Search       []string // the user's -I and -isystem
	Foreign      []string // directories of the toolchain's headers, whose declarations stay as they are
}

// Set is the repairs of one pass.
type Set struct {
	Setting
	files map[string]*File  // by their paths without links; nil for those that cannot be read
	paths map[string]string // from a spelling to that
}

// NewSet starts with no repairs.
func NewSet(setting Setting) *Set {
	return &Set{Setting: setting, files: map[string]*File{}, paths: map[string]string{}}
}

// resolve follows a path as the system does: "link/.." need not be ".".
func (s *Set) resolve(path string) string {
	if _, known := s.paths[path]; !known {
		whole := path
		if !filepath.IsAbs(path) {
			whole = s.CurrentDir + string(filepath.Separator) + path
		}
		s.paths[path] = resolved(whole)
	}
	return s.paths[path]
}

func (s *Set) file(path string) *File {
	whole := s.resolve(path)
	file, known := s.files[whole]
	if !known && path != "" {
		if read, err := readFile(whole); err == nil {
			file = read
		}
		s.files[whole] = file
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

// IsCurrent reports whether the repaired files still read as they did.
func (s *Set) IsCurrent() bool {
	return !slices.ContainsFunc(s.Files(), func(file *File) bool {
		now, err := readFile(file.path)
		return err != nil || now.original != file.original
	})
}

func (s *Set) isForeign(c cursor) bool {
	return slices.ContainsFunc(s.Foreign, func(dir string) bool {
		return strings.HasPrefix(c.file.path, s.resolve(dir)+string(filepath.Separator))
	})
}

// answer finds the first repair that has something to say about a message.
func (s *Set) answer(message diag.Message) proposal {
	if !message.IsError() && !isProbe(message) {
		return proposal{}
	}
	for _, r := range repairs() {
		if !slices.Contains(r.answers, message.ID) && (r.answers != nil || !message.IsError()) {
			continue
		}
		f := fault{message, s}
		p := r.propose(f)
		lasts := r.lasts.of(f)
		for i := range p.changes {
			p.changes[i].repair, p.changes[i].lasts = r.name, lasts
		}
		if p.isNew() || p.advice != "" {
			return p
		}
	}
	return proposal{}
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
