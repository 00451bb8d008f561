package plan

import "slices"

// warningFlags choose Clang's messages for CUDA sources.
func (b *builder) warningFlags() []string {
	warnings := b.Warnings
	return slices.Concat(
		[]string{"-Wno-c++11-narrowing"},        // nvcc lets a run-time value narrow in braces
		[]string{"-Wno-unknown-warning-option"}, // -Xcompiler was written for GCC
		when(warnings.Brief, "-fno-caret-diagnostics"),
		when(warnings.Reorder, "-Wreorder"),
		when(slices.Contains(warnings.ErrorKinds, "reorder"), "-Werror=reorder"),
		when(slices.Contains(warnings.ErrorKinds, "deprecated-declarations"), "-Werror=deprecated-declarations"),
		b.commonWarningFlags())
}

// commonWarningFlags are understood by Clang and by GCC.
func (b *builder) commonWarningFlags() []string {
	return slices.Concat(
		when(b.Warnings.NoDeprecated, "-Wno-deprecated-declarations"),
		when(b.Warnings.AreErrors, "-Werror"),
		when(b.Warnings.Disabled, "-w"))
}
