package plan

import "slices"

// userFlagsForHostPass is -Xcompiler as Clang's host pass gets it.
func (b *builder) userFlagsForHostPass() []string { return b.Host.Flags }

// userFlagsForDevicePass keeps what shapes the source and its types, which both sides must agree
// on, and drops what shapes host code: -Xcompiler -ffast-math must not change a kernel's results.
func (b *builder) userFlagsForDevicePass() []string {
	return slices.DeleteFunc(slices.Clone(b.userFlagsForHostPass()), isForHostCodeOnly)
}

func isForHostCodeOnly(flag string) bool {
	if hasAnyPrefix(flag, "-W") {
		return !hasAnyPrefix(flag, "-Wno-", "-Wp,")
	}
	return hasAnyPrefix(flag, "-O", "-g", "-pg", "-v", "--coverage",
		// arithmetic
		"-ffast-math", "-funsafe-math", "-ffinite-math", "-ffp-", "-fassociative-math", "-freciprocal-math",
		"-fno-signed-zeros", "-ftrapping-math", "-frounding-math", "-fmath-errno", "-fcx-", "-fdenormal-", "-ftrapv",
		// instrumentation and hardening
		"-fsanitize", "-fprofile-", "-ftest-coverage", "-fcoverage-", "-finstrument-", "-fstack-", "-fcf-protection",
		// optimisation and linkage
		"-flto", "-fno-inline", "-fno-unroll-", "-fno-builtin", "-fvisibility", "-mcmodel", "-ftime-trace")
}
