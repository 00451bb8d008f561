package options

import (
	"os"
	"slices"
	"strings"

	"warpcc/internal/sys/paths"
)

// CUDASources gives the inputs that are compiled as CUDA.
func (l Line) CUDASources() []string {
	var language string
	for _, arg := range l.arguments {
		if arg.is("x") {
			language = arg.value
		}
	}
	return slices.DeleteFunc(l.Inputs(), func(path string) bool {
		kind, known := kindOf(path)
		return known && kind.isForLinker() || language != "cu" && (language != "" || !known || kind != KindCUDA)
	})
}

// Isolated gives a line that compiles one of the CUDA sources as this one does, runs nothing, and writes only
// the file that a further -o names and others beside it. dir is where the compiler runs.
func (l Line) Isolated(source, dir string) Line {
	sources := l.CUDASources()
	l = l.without(func(arg argument) bool {
		return arg.spelling == "" && arg.value != source && isFile(arg.value, sources) || arg.is(
			"output-file", "output-directory", "link", "lib", "device-link", "run", "run-args", "dryrun", "verbose", "clean-targets",
			"generate-dependencies-with-compile", "generate-nonsystem-dependencies-with-compile", "dependency-output",
			"dependency-target-name", "generate-dependency-targets", "keep", "save-temps", "keep-dir", "objdir-as-tempdir",
			"time", "fdevice-time-trace", "time-trace", "time-report", "explain-repairs", "diagnostics-format")
	})
	var (
		kept  []argument
		hosts sideOutputs // one flag's value may come in the next -Xcompiler
	)
	for _, arg := range l.arguments {
		switch {
		case arg.is("compiler-options"):
			arg = arg.filtered(func(words []string) []string { return hosts.drop(withResponseFiles(words, dir, maxFileDepth)) })
		case arg.is("ptxas-options", "cudafe-options", "cicc-options", "fatbin-options"):
			arg = arg.filtered(new(sideOutputs).drop)
		case arg.option == nil && arg.spelling != "":
			arg.words = new(sideOutputs).drop(arg.words)
		}
		kept = append(kept, arg)
	}
	if !slices.ContainsFunc(kept, func(arg argument) bool {
		return arg.is("compile", "device-c", "device-w", "ptx", "cubin", "fatbin", "optix-ir", "ltoir", "cuda",
			"preprocess", "generate-dependencies", "generate-nonsystem-dependencies")
	}) {
		kept = append(kept, argument{spelling: "-c", words: []string{"-c"}})
	}
	l.arguments = kept
	return l
}

// isFile tells an input from the value of an unknown option.
func isFile(word string, sources []string) bool {
	_, known := kindOf(word)
	return known || slices.Contains(sources, word)
}

// filtered changes the words that an option passes to a tool. The option stays as written if they do.
func (a argument) filtered(change func([]string) []string) argument {
	words, err := splitWords(a.value)
	changed := change(slices.Clone(words))
	if err != nil || slices.Equal(words, changed) {
		return a
	}
	a.words = nil
	for _, word := range changed {
		// First for the shell that nvcc pastes the word into, then for nvcc's own list.
		word = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		a.words = append(a.words, a.spelling, strings.NewReplacer(`\`, `\\`, `,`, `\,`, `"`, `\"`).Replace(word))
	}
	return a
}

// withResponseFiles leaves an @file that cannot be read to the host compiler.
func withResponseFiles(words []string, dir string, depth int) (all []string) {
	for _, word := range words {
		inner := []string{word}
		if name, found := strings.CutPrefix(word, "@"); found && depth > 0 {
			if read, ok := readResponseFile(paths.From(dir, name)); ok && !slices.Contains(read, word) {
				inner = withResponseFiles(read, dir, depth-1)
			}
		}
		all = append(all, inner...)
	}
	return all
}

func readResponseFile(path string) (words []string, ok bool) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	text, err := new(scanner).read(path)
	if err == nil {
		words, err = SplitResponseFile(text)
	}
	return words, err == nil
}

// sideOutputs finds the flags with which a tool writes to a place of the user's choice.
type sideOutputs struct{ awaitsValue bool }

func (s *sideOutputs) drop(words []string) (kept []string) {
	for _, word := range words {
		switch {
		case s.awaitsValue:
			s.awaitsValue = false
		case slices.Contains([]string{
			"-o", "--output-file", "-MF", "-MT", "-MQ", "-MJ", "-aux-info", "-dumpbase", "-dumpdir", "--serialize-diagnostics",
			"--list", "--xref", "--error_output",
		}, word):
			s.awaitsValue = true
		case !namesSideOutput(word):
			kept = append(kept, word)
		}
	}
	return kept
}

func namesSideOutput(flag string) bool {
	if flag == "-MD" || flag == "-MMD" || flag == "-MP" || strings.HasPrefix(flag, "-Wa,-a") && strings.Contains(flag, "=") {
		return true
	}
	return slices.ContainsFunc([]string{
		"-MF", "-MT", "-MQ", "-MJ", "-Wp,-MD,", "-Wp,-MMD,", "-save-temps", "--save-temps", "-fdump-", "-fopt-info", "-ftime-trace", "-fprofile-note=",
		"-foptimization-record-file=", "-fproc-stat-report=", "-fdiagnostics-format=", "-fdiagnostics-add-output=", "-fdiagnostics-set-output=",
		"-fdeps-", "-aux-info=", "--output-file=", "--list=", "--xref=", "--error_output=",
	}, func(prefix string) bool { return strings.HasPrefix(flag, prefix) })
}
