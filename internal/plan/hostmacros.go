package plan

import (
	"cmp"
	"slices"
	"strings"
)

// hostMacros give a GPU's pass the macros that follow from how host code is compiled. nvcc has the host
// compiler preprocess every pass, so an "#ifdef __FAST_MATH__" around a member leaves one layout.
// Clang itself carries over those of the processor and of the language.
func (b *builder) hostMacros() []string {
	flags := hostFlags(slices.Concat(b.sharedUserFlags(), b.hostCodeFlags()))
	names := "__OPTIMIZE__ __NO_INLINE__ __NO_MATH_ERRNO__ __FINITE_MATH_ONLY__ __PIC__ __pic__ __PIE__ __pie__"
	macros := slices.Concat(flags.optimizationMacros(), flags.mathMacros(), flags.hardeningMacros(),
		when(b.hostIsELF(), flags.placementMacros()...),
		when(flags.lastOf("-fthreadsafe-statics", "-fno-threadsafe-statics") != "-fno-threadsafe-statics", "__cpp_threadsafe_static_init=200806L"))
	return append(glued("-U", strings.Fields(names)), glued("-D", macros)...)
}

// hostFlags are read from the end, since the last of a kind wins.
type hostFlags []string

func (f hostFlags) lastOf(names ...string) string {
	return f.last(func(flag string) bool { return slices.Contains(names, flag) })
}

func (f hostFlags) lastWith(prefixes ...string) string {
	return f.last(func(flag string) bool { return hasAnyPrefix(flag, prefixes...) })
}

func (f hostFlags) last(matches func(string) bool) string {
	for _, flag := range slices.Backward(f) {
		if matches(flag) {
			return flag
		}
	}
	return ""
}

func (f hostFlags) optimizationMacros() []string {
	level := cmp.Or(f.lastWith("-O"), "-O0")
	return slices.Concat(
		when(level != "-O0", "__OPTIMIZE__"),
		when(level == "-Os" || level == "-Oz", "__OPTIMIZE_SIZE__"),
		when(level == "-O0" || f.lastOf("-finline", "-fno-inline") == "-fno-inline" ||
			f.lastOf("-finline-functions", "-fno-inline-functions") == "-fno-inline-functions", "__NO_INLINE__"))
}

func (f hostFlags) mathMacros() []string {
	// -ffast-math stands for each of the flags below, and is in force only while all of them are.
	holds := func(on, off string, group ...string) bool {
		group = append(group, on, "-ffast-math")
		return slices.Contains(group, f.lastOf(append(group, off, "-fno-fast-math")...))
	}
	unsafe := func(on, off string) bool { return holds(on, off, "-funsafe-math-optimizations") }
	finite, noErrno := holds("-ffinite-math-only", "-fno-finite-math-only"), holds("-fno-math-errno", "-fmath-errno")
	fast := finite && noErrno && holds("-funsafe-math-optimizations", "-fno-unsafe-math-optimizations") &&
		unsafe("-fassociative-math", "-fno-associative-math") && unsafe("-freciprocal-math", "-fno-reciprocal-math") &&
		unsafe("-fno-signed-zeros", "-fsigned-zeros") && unsafe("-fno-trapping-math", "-ftrapping-math") &&
		f.lastOf("-frounding-math", "-fno-rounding-math", "-ffast-math") != "-frounding-math"
	return slices.Concat([]string{"__FINITE_MATH_ONLY__=" + choose(finite, "1", "0")}, when(noErrno, "__NO_MATH_ERRNO__"), when(fast, "__FAST_MATH__"))
}

func (f hostFlags) hardeningMacros() []string {
	stack := map[string]string{
		"-fstack-protector": "__SSP__=1", "-fstack-protector-strong": "__SSP_STRONG__=2", "-fstack-protector-all": "__SSP_ALL__=3",
	}[f.lastWith("-fstack-protector", "-fno-stack-protector")]
	flow := map[string]string{
		"-fcf-protection=branch": "__CET__=1", "-fcf-protection=return": "__CET__=2", "-fcf-protection=full": "__CET__=3", "-fcf-protection": "__CET__=3",
	}[f.lastWith("-fcf-protection")]
	return slices.Concat(when(stack != "", stack), when(flow != "", flow),
		when(f.sanitizes("address") || f.sanitizes("kernel-address"), "__SANITIZE_ADDRESS__"),
		when(f.sanitizes("hwaddress") || f.sanitizes("kernel-hwaddress"), "__SANITIZE_HWADDRESS__"),
		when(f.sanitizes("thread"), "__SANITIZE_THREAD__"))
}

func (f hostFlags) sanitizes(kind string) bool {
	return strings.HasPrefix(f.last(func(flag string) bool {
		name, list, _ := strings.Cut(flag, "=")
		kinds := strings.Split(list, ",")
		return (name == "-fsanitize" || name == "-fno-sanitize") && (slices.Contains(kinds, kind) || slices.Contains(kinds, "all"))
	}), "-fsanitize=")
}

func (f hostFlags) placementMacros() []string {
	macros := []string{"__code_model_" + cmp.Or(strings.TrimPrefix(f.lastWith("-mcmodel="), "-mcmodel="), "small") + "__"}
	kind := cmp.Or(f.lastOf("-fpic", "-fPIC", "-fpie", "-fPIE", "-fno-pic", "-fno-PIC", "-fno-pie", "-fno-PIE"), "-fPIE")
	if strings.HasPrefix(kind, "-fno-") {
		return macros
	}
	level := choose(kind == strings.ToLower(kind), "=1", "=2")
	return slices.Concat(macros, []string{"__PIC__" + level, "__pic__" + level},
		when(strings.EqualFold(kind, "-fpie"), "__PIE__"+level, "__pie__"+level))
}
