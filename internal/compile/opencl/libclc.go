// Package opencl finds the libraries that OpenCL C builtins come from, and checks that a kernel
// has every function that it calls.
package opencl

import (
	"fmt"
	"os"
	"path/filepath"

	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

// libclcVariable names a directory to search in place of the usual ones.
const libclcVariable = "WARPCC_LIBCLC"

// FindLibclc returns libclc's bitcode for a target, or nothing if it is not installed or, as for
// SPIR-V, not used.
func FindLibclc(clang toolchain.Clang, triple target.DeviceTriple) string {
	for _, dir := range libclcDirs(clang) {
		for _, name := range libclcTriples(triple) {
			for _, path := range []string{filepath.Join(dir, name+".bc"), filepath.Join(dir, name, "libclc.bc")} {
				if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
					return path
				}
			}
		}
	}
	return ""
}

func libclcDirs(clang toolchain.Clang) []string {
	if dir := os.Getenv(libclcVariable); dir != "" {
		return []string{dir}
	}
	dirs := []string{filepath.Join(clang.ResourceDir, "lib"), filepath.Join(clang.ResourceDir, "lib", "libclc")}
	for _, prefix := range []string{filepath.Dir(filepath.Dir(clang.Path)), "/usr/local", "/usr"} {
		for _, dir := range []string{"share", "lib", "lib64"} {
			dirs = append(dirs, filepath.Join(prefix, dir, "clc"))
		}
	}
	return dirs
}

// libclcTriples lists the names under which libclc installs a target. Its amdgcn-- and Mesa builds
// have other ABIs, and its nvptx64-- build has no barriers.
func libclcTriples(triple target.DeviceTriple) []string {
	switch triple {
	case target.NVPTX:
		return []string{string(triple), "nvptx64--nvidiacl"}
	case target.AMDGPU:
		return []string{string(triple), "amdgcn--amdhsa"}
	default:
		return nil
	}
}

func libclcAdvice(clangMajor int) string {
	return fmt.Sprintf("install the package libclc-%d, or set %s to the directory of its .bc files", clangMajor, libclcVariable)
}
