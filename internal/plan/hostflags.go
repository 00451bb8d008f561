package plan

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/options"
)

// userFlagsForHostPass is -Xcompiler as Clang's host pass gets it.
func (b *builder) userFlagsForHostPass() []string {
	return slices.Concat(b.sharedUserFlags(), b.openMPFlags(), b.sanitizerFlags(), b.thunkFlags(), b.hostViewFlags(), b.quietLikeGCC())
}

// userFlagsForDevicePass keeps what shapes the source and its types, which both sides must agree
// on, and drops what shapes host code: -Xcompiler -ffast-math must not change a kernel's results.
func (b *builder) userFlagsForDevicePass() []string {
	shared := withoutOption(b.sharedUserFlags(), "-Xassembler")
	return slices.Concat(b.hostMacros(), slices.DeleteFunc(shared, isForHostCodeOnly), b.openMPMacros())
}

func (b *builder) sharedUserFlags() []string {
	flags := b.manglingFlags()
	words := withoutOption(b.hostFlagsWithoutLanguage(), "--param", "-Xlinker")
	level := hostFlags(slices.Concat(words, b.hostCodeFlags())).lastWith("-O")
	for _, word := range words {
		overruled := word == "-Ofast" && level != word
		isGCCsModules := word == "-fmodules" && !b.Toolchain.Host.IsClang // Clang means another thing by it
		if !overruled && !isGCCsModules && !b.needsOwnRuntime(word) {
			flags = append(flags, forClang(word)...)
		}
	}
	return append(flags, freestandingFlags(words)...)
}

// hostFlagsWithoutLanguage leave out -x, which in nvcc describes the C++ that it makes of a CUDA source.
func (b *builder) hostFlagsWithoutLanguage() []string {
	return slices.DeleteFunc(withoutOption(b.Host.Flags, "-x"), func(flag string) bool { return flag == "-xc++" || flag == "-xc" })
}

// withoutOption drops the given options, each with the word after it.
func withoutOption(words []string, options ...string) (kept []string) {
	for ; len(words) > 0; words = words[1:] {
		if slices.Contains(options, words[0]) && len(words) > 1 {
			words = words[1:]
		} else {
			kept = append(kept, words[0])
		}
	}
	return kept
}

// mayExtendSearch errs towards yes, and looks inside -Wp lists.
func mayExtendSearch(flag string) bool {
	return slices.ContainsFunc(strings.Split(flag, ","), func(word string) bool {
		return hasAnyPrefix(word, "-I", "-i", "--include", "-cxx-isystem")
	})
}

// HasCompanionFiles reports whether the host's compile writes, or names, files beside its object.
func HasCompanionFiles(request options.Request) bool {
	return slices.ContainsFunc(request.Host.Flags, func(flag string) bool {
		return hasAnyPrefix(flag, "--coverage", "-ftest-coverage", "-fprofile-arcs", "-gsplit-dwarf", "-fstack-usage", "-ftime-trace")
	})
}

// needsOwnRuntime knows the instrumentation for which Clang's code cannot be linked with GCC's library.
func (b *builder) needsOwnRuntime(flag string) bool {
	return !b.Toolchain.Host.IsClang &&
		hasAnyPrefix(flag, "--coverage", "-ftest-coverage", "-fprofile-arcs", "-fprofile-generate", "-fprofile-use")
}

// sanitizerFlags keep Clang from calling what GCC's sanitizer libraries lack, which would fail the link.
func (b *builder) sanitizerFlags() []string {
	if b.Toolchain.Host.IsClang {
		return nil
	}
	var asked []string
	for _, flag := range b.Host.Flags {
		if list, ok := strings.CutPrefix(flag, "-fsanitize="); ok {
			asked = append(asked, strings.Split(list, ",")...)
		}
	}
	return slices.Concat(
		when(slices.Contains(asked, "undefined"), "-fno-sanitize=function"),
		// Otherwise an array at the end of a structure is never checked.
		when(hostFlags(b.Host.Flags).sanitizes("bounds-strict") && hostFlags(b.Host.Flags).lastWith("-fstrict-flex-arrays") == "", "-fstrict-flex-arrays=2"),
		when(slices.Contains(asked, "thread"), "-mllvm", "-tsan-instrument-memintrinsics=false")) // the library still sees memcpy's calls
}

func (b *builder) hasPasses() bool {
	return slices.ContainsFunc(b.steps, func(s Step) bool { _, isPass := s.Action.(FrontEnd); return isPass })
}

func (b *builder) hostFlagWarnings() (warnings []string) {
	if b.Warnings.Disabled || !b.hasPasses() {
		return nil
	}
	if at := slices.IndexFunc(b.Host.Flags, b.needsOwnRuntime); at >= 0 {
		warnings = append(warnings, b.Host.Flags[at]+" is skipped for CUDA sources, since GCC's profiling library cannot serve Clang's code; -ccbin clang++ allows it")
	}
	if version, _ := b.olderABI(); version > 0 && !slices.Contains(b.Host.Flags, "-Wno-abi") {
		warnings = append(warnings, fmt.Sprintf("-fabi-version=%d only sets __GXX_ABI_VERSION for CUDA sources, which keep the current C++ ABI; "+
			"g++ -fabi-version=0 -Wabi=%[1]d shows the code for which that matters, and -Xcompiler -Wno-abi hides this message", version))
	}
	return warnings
}

// quietLikeGCC turns off what Clang's -Wall, -Wextra and -Wpedantic add to GCC's, which would fail a
// clean build under -Werror. A warning that the user names stays on.
func (b *builder) quietLikeGCC() (flags []string) {
	if !b.Toolchain.Host.IsClang && slices.Contains(b.Host.Flags, "-Wconversion") && !slices.Contains(b.Host.Flags, "-Wsign-conversion") {
		flags = append(flags, "-Wno-sign-conversion") // in C++, GCC's -Wconversion leaves it out
	}
	asksForGroup := slices.ContainsFunc(b.Host.Flags, func(flag string) bool {
		return hasAnyPrefix(flag, "-Wall", "-Wextra", "-Wpedantic", "-pedantic") || flag == "-W" || flag == "-Wunused"
	})
	if b.Toolchain.Host.IsClang || !asksForGroup {
		return flags
	}
	for _, name := range []string{
		"c++98-compat-extra-semi", "cast-function-type-mismatch", "dangling-field", "format-security", "gnu", "mismatched-tags", "missing-braces",
		"nested-anon-types", "newline-eof", "null-pointer-arithmetic", "null-pointer-subtraction", "overloaded-virtual", "return-type-c-linkage",
		"self-assign", "self-move", "unneeded-internal-declaration", "unused-const-variable", "unused-lambda-capture", "unused-local-typedef",
		"unused-private-field", "variadic-macro-arguments-omitted",
	} {
		if !slices.Contains(b.Host.Flags, "-W"+name) && !slices.Contains(b.Host.Flags, "-Werror="+name) {
			flags = append(flags, "-Wno-"+name)
		}
	}
	return flags
}

func isForHostCodeOnly(flag string) bool {
	if hasAnyPrefix(flag, "-W") {
		return !hasAnyPrefix(flag, "-Wno-", "-Wp,")
	}
	return hasAnyPrefix(flag, "-O", "-g", "-pg", "-v", "--coverage",
		// arithmetic
		"-ffast-math", "-funsafe-math", "-ffinite-math", "-ffp-", "-fassociative-math", "-freciprocal-math",
		"-fapprox-func", "-fno-signed-zeros", "-fno-honor-", "-ftrapping-math", "-frounding-math", "-fmath-errno", "-fcx-", "-fdenormal-", "-ftrapv",
		// instrumentation and hardening
		"-fsanitize", "-fprofile-", "-ftest-coverage", "-fcoverage-", "-finstrument-", "-fstack-", "-fcf-protection", "-fpatchable-",
		"-fzero-call-used-regs", "-mfunction-return", "-mindirect-branch", "-fsplit-stack", "-mharden-sls", "-mstack-protector-", "-mfentry",
		"-ftrivial-auto-var-init", "-mstackrealign", "-mlarge-data-threshold", "-fsave-optimization-record", "-ftime-report",
		// optimisation and linkage
		"-fno-inline", "-fno-unroll-", "-fno-builtin", "-fvisibility", "-mcmodel", "-mfpmath", "-mtls-dialect", "-fopenmp-simd",
		"-fdebug-types-section", longDoubleFlag, "-ftime-trace")
}
