package opencl

import (
	"fmt"
	"os/exec"
	"path/filepath"

	"warpcc/internal/toolchain"
)

// FindLinker returns the ld.lld that makes AMDGPU code objects, or nothing if there is none.
func FindLinker(clang toolchain.Clang) string {
	for _, name := range []string{filepath.Join(filepath.Dir(clang.Path), "ld.lld"), fmt.Sprintf("ld.lld-%d", clang.Version.Major), "ld.lld"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
