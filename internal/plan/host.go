package plan

import (
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/sys/run"
)

// hostLanguage is the value of -x for a file that the host compiler takes, or empty.
func (u unit) hostLanguage() string {
	switch u.Kind {
	case options.KindC:
		return "c"
	case options.KindCXX:
		return "c++"
	case options.KindPreprocessedC:
		return "cpp-output"
	case options.KindPreprocessedCXX:
		return "c++-cpp-output"
	case options.KindAssembly:
		return "assembler"
	case options.KindAssemblyWithMacros:
		return "assembler-with-cpp"
	default:
		return ""
	}
}

// hostCompiler is the command for a plain C, C++ or assembly file, up to its stage and file names.
func (b *builder) hostCompiler(u unit) run.Command {
	compiler, language := b.Toolchain.Host.CC, []string(nil)
	if u.Kind == options.KindCXX || u.Kind == options.KindPreprocessedCXX {
		compiler = b.Toolchain.Host.CXX
		language = append(when(b.Host.Standard != "", "-std="+b.Host.Standard), b.templateFlags()...)
	}
	return run.Command{Args: slices.Concat(compiler, language, b.colorFlag(), []string{"-x", u.hostLanguage()},
		b.Host.Flags, b.hostCodeFlags(), b.commonWarningFlags(),
		b.userSearch(), b.toolkitSearch(),
		b.identityMacros(), b.optionMacros(), []string{b.archListMacro()}, b.userMacros(),
		prefixed("-include", b.Preprocessor.PreIncludes))}
}

func (b *builder) colorFlag() []string { return when(b.Color, "-fdiagnostics-color=always") }

// compileOnHost plans the object of a plain C or C++ file, and returns its depfile.
func (b *builder) compileOnHost(u unit, object string) (depfiles []string) {
	command := b.hostCompiler(u)
	if b.Dependencies.WithCompile && (u.Kind == options.KindC || u.Kind == options.KindCXX || u.Kind == options.KindAssemblyWithMacros) {
		depfiles = []string{u.work + ".host.d"}
		command = command.With(choose(b.Dependencies.SkipSystem, "-MMD", "-MD"), "-MF", depfiles[0])
	}
	b.addTool("compile "+u.Path, command.With("-c", u.Path, "-o", object), []string{u.Path}, append([]string{object}, depfiles...)...)
	return depfiles
}
