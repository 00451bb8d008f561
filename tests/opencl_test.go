package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"warpcc/internal/compile/opencl"
	"warpcc/internal/target"
)

const openCLData = "testdata/opencl"

// TestOpenCL runs the same kernels on PoCL, as SPIR-V, and on a GPU, as PTX.
func TestOpenCL(t *testing.T) {
	t.Parallel()
	stem := strings.TrimSuffix(programPath(t, "opencl"), ".test")
	compare := buildHostProgram(t, "compare.cpp", stem+"-compare")

	t.Run("spirv", func(t *testing.T) {
		if os.Getenv("WARPCC_OPENCL") == "" {
			t.Skip("set WARPCC_OPENCL to the libOpenCL.so.1 of an installation of PoCL")
		}
		t.Parallel()
		for _, source := range []string{"kernels", "borrowed"} {
			dir := t.TempDir()
			module := filepath.Join(dir, "module.spv")
			mustWarpcc(t, openCLData, "--device-triple=spirv64", "-cl-std=CL3.0", "-c", source+".cl", "-o", module)
			command := exec.CommandContext(t.Context(), compare, source, module, "2048")
			command.Env = append(os.Environ(), "POCL_CACHE_DIR="+dir)
			if printed, err := command.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", source, err, printed)
			}
		}
	})
	t.Run("ptx", func(t *testing.T) {
		t.Parallel()
		mustWarpcc(t, openCLData, "-arch=sm_75", "-cl-std=CL3.0", "-ptx", "kernels.cl", "-o", stem+"-kernels.ptx")
		runOnRealGPU(t, launcher(t, stem+"-kernels", "./opencl-compare kernels opencl-kernels.ptx 65536"))
	})
	t.Run("libclc", func(t *testing.T) {
		t.Parallel()
		needLibclc(t)
		mustWarpcc(t, openCLData, "-arch=sm_75", "-ptx", "borrowed.cl", "-o", stem+"-borrowed.ptx")
		runOnRealGPU(t, launcher(t, stem+"-borrowed", "./opencl-compare borrowed opencl-borrowed.ptx 65536"))
	})
}

// TestOpenCLSweep checks the float functions of one argument on all inputs. Run by hand, its
// launcher also prints how long they take beside libdevice's and libclc's.
func TestOpenCLSweep(t *testing.T) {
	t.Parallel()
	needLong(t)
	libclc, tools := needLibclc(t), findToolchain(t)
	stem := strings.TrimSuffix(programPath(t, "sweep"), ".test")
	buildHostProgram(t, "sweep.cpp", stem+"-host")
	mustWarpcc(t, openCLData, "-arch=sm_75", "-cl-std=CL3.0", "sweep.cl", "-o", stem+"-ours.ptx")
	mustWarpcc(t, openCLData, "-arch=sm_75", "-cl-std=CL3.0", "sweep.cl", "-DLIBDEVICE", "-o", stem+"-libdevice.ptx")
	mustRunTool(t, tools.Clang.Path, "--no-default-config", "--target=nvptx64-nvidia-cuda", "-march=sm_75", "--cuda-feature=+ptx80",
		"-nogpulib", "-cl-std=CL3.0", "-O3", "-S", "-w", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", libclc,
		"-Xclang", "-mlink-builtin-bitcode", "-Xclang", tools.CUDA.Libdevice, filepath.Join(openCLData, "sweep.cl"), "-o", stem+"-libclc.ptx")
	runOnRealGPU(t, launcher(t, stem, "./sweep-host sweep-ours.ptx sweep-libdevice.ptx sweep-libclc.ptx"))
}

func needLibclc(t *testing.T) string {
	t.Helper()
	path := opencl.FindLibclc(findToolchain(t).Clang, target.NVPTX)
	if path == "" {
		t.Skip("libclc is not installed")
	}
	return path
}

func buildHostProgram(t *testing.T, source, program string) string {
	t.Helper()
	mustRunTool(t, append(findToolchain(t).Host.CXX, "-std=c++17", "-O2", "-s", "-pthread", filepath.Join(openCLData, source), "-o", program, "-ldl")...)
	return program
}

func mustRunTool(t *testing.T, args ...string) {
	t.Helper()
	if printed, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput(); err != nil {
		t.Fatalf("%q: %v\n%s", args, err, printed)
	}
}

// launcher writes a program for runOnRealGPU that runs a command in its own directory.
func launcher(t *testing.T, stem, command string) string {
	t.Helper()
	script := fmt.Sprintf("#!/bin/sh\ncd \"$(dirname \"$0\")\" && exec %s\n", command)
	if err := os.WriteFile(stem+".test", []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	return stem + ".test"
}
