package dropin

import (
	"path/filepath"
	"strings"

	"warpcc/internal/plan"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

// Settings are the lines with which -v and --dryrun begin. CMake learns the toolkit from them, and
// sccache looks for each step's program on their PATH.
func (r Root) Settings(cuda toolchain.CUDA, codes []target.Code, path string) []string {
	var systemIncludes, architectures []string
	if cuda.CCCLDir != "" {
		systemIncludes = []string{"-isystem", cuda.CCCLDir}
	}
	for _, code := range codes {
		// CMake finds the default architecture by this text, which nvcc prints in its call of cicc.
		architectures = append(architectures, "-arch "+code.Virtual.Virtual())
	}
	return []string{
		"_HERE_=" + filepath.Dir(r.Nvcc()),
		"TOP=" + string(r),
		"NVVMIR_LIBRARY_DIR=" + filepath.Join(string(r), "nvvm", "libdevice"),
		"PATH=" + r.firstOn(path),
		"INCLUDES=" + run.Quote("-I"+cuda.IncludeDir),
		"SYSTEM_INCLUDES=" + run.Join(systemIncludes),
		"LIBRARIES=" + run.Join(plan.LibrarySearch(cuda)), // CMake takes the last line with these very bytes for the link
		"ARCHITECTURES=" + strings.Join(architectures, " "),
	}
}
