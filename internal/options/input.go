package options

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// settleInputs gives each input its kind. -x covers the inputs before it too.
func (p *parser) settleInputs() error {
	// A link may draw all its code from libraries.
	linksLibraries := p.Mode == ModeLink && len(p.Link.Libraries)+len(p.Link.Flags) > 0
	if len(p.Inputs) == 0 && !linksLibraries {
		return errors.New("no input files; --help lists the options")
	}
	for i := range p.Inputs {
		input := &p.Inputs[i]
		kind, known := kindOf(input.Path)
		switch {
		case strings.HasPrefix(input.Path, "@"):
			return fmt.Errorf("%q: name a file of options with --options-file, not with @", input.Path)
		case p.language != "" && !kind.isForLinker():
			input.Kind, _ = kindOf("." + p.language)
		case known:
			input.Kind = kind
		case p.Driver.Run && len(p.Inputs) == 1:
			input.Kind = KindProgram
		default:
			return fmt.Errorf("cannot tell what %q holds from its name; for source, give the language with -x cu, -x c++ or -x c", input.Path)
		}
	}
	return p.dropLinkerInputs()
}

func (k Kind) isForLinker() bool {
	return k == KindObject || k == KindArchive || k == KindSharedLibrary
}

// dropLinkerInputs serves makefiles that name their libraries in every command, which nvcc allows.
func (p *parser) dropLinkerInputs() error {
	if p.Mode.joinsInputs() {
		return nil
	}
	p.Inputs = slices.DeleteFunc(p.Inputs, func(input Input) bool {
		if input.Kind.isForLinker() {
			p.warnf("%s is not used, since this command does not link", input.Path)
		}
		return input.Kind.isForLinker()
	})
	if len(p.Inputs) == 0 {
		return errors.New("no source files: objects and libraries are only for a link")
	}
	return nil
}

func kindOf(path string) (kind Kind, known bool) {
	switch filepath.Ext(path) {
	case ".cu":
		return KindCUDA, true
	case ".c":
		return KindC, true
	case ".cc", ".cpp", ".cxx", ".c++":
		return KindCXX, true
	case ".i":
		return KindPreprocessedC, true
	case ".ii":
		return KindPreprocessedCXX, true
	case ".s":
		return KindAssembly, true
	case ".S":
		return KindAssemblyWithMacros, true
	case ".ptx":
		return KindPTX, true
	case ".cubin":
		return KindCubin, true
	case ".fatbin":
		return KindFatbin, true
	case ".cl":
		return KindOpenCL, true
	case ".o", ".obj":
		return KindObject, true
	case ".a", ".lib":
		return KindArchive, true
	case ".so":
		return KindSharedLibrary, true
	}
	if unversioned := strings.TrimRight(path, "0123456789."); strings.HasSuffix(unversioned, ".so") && path[len(unversioned)] == '.' {
		return KindSharedLibrary, true
	}
	return 0, false
}
