package tests

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"warpcc/tests/generator"
)

const longPrograms, kernelsInLongProgram = 20, 256

// TestGenerated compares generated kernels with the same code as the host compiler builds it.
//
//	WARPCC_SEED=7          builds only this program, which may be any number
//	WARPCC_KERNEL=12       keeps only this kernel of it, or the kernels of a family with this name
//	WARPCC_COMPILER=PATH   builds with another warpcc, or with nvcc
//	WARPCC_SOURCES=DIR     keeps the sources there
func TestGenerated(t *testing.T) {
	t.Parallel()
	for _, program := range generatedPrograms(t) {
		name := fmt.Sprint("generated-", program.Seed)
		t.Run(strconv.Itoa(program.Seed), func(t *testing.T) {
			t.Parallel()
			dir, compiler := generatedSourceDir(t, name), cmp.Or(os.Getenv("WARPCC_COMPILER"), "warpcc")
			program.Kernels = slices.DeleteFunc(program.Kernels, func(kernel generator.Kernel) bool {
				return !isChosen(kernel) || kernel.WideFloats && (runtime.GOARCH != "amd64" || filepath.Base(compiler) == "nvcc")
			})
			if len(program.Kernels) == 0 {
				t.Skip("this program has no such kernel")
			}
			if err := program.Write(dir); err != nil {
				t.Fatal(err)
			}
			t.Run("defined", func(t *testing.T) { checkDefined(t, dir) })

			built := programPath(t, name)
			mustRun(t, dir, referenceCommand(t, "-c", "-o", "reference.o")...)
			mustRun(t, dir, slices.Concat([]string{compiler, "-arch=sm_90", "-std=c++17", "-w"}, program.Flags,
				[]string{generator.DeviceSource, "reference.o", "-Xlinker", "-s", "-o", built})...)
			runOnGPU(t, built)
		})
	}
}

func generatedPrograms(t *testing.T) (programs []generator.Program) {
	t.Helper()
	switch text := os.Getenv("WARPCC_SEED"); {
	case text != "":
		seed, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			t.Fatal("WARPCC_SEED:", err)
		}
		return []generator.Program{generator.Generate(int(seed), kernelsInLongProgram)}
	case os.Getenv("WARPCC_LONG") != "":
		for seed := range longPrograms {
			programs = append(programs, generator.Generate(seed, kernelsInLongProgram))
		}
		return programs
	}
	return generator.Quick()
}

func isChosen(kernel generator.Kernel) bool {
	return slices.Contains([]string{"", strconv.Itoa(kernel.Number), kernel.Families[0]}, os.Getenv("WARPCC_KERNEL"))
}

func generatedSourceDir(t *testing.T, name string) string {
	t.Helper()
	if os.Getenv("WARPCC_SOURCES") == "" {
		return t.TempDir()
	}
	dir := filepath.Join(os.Getenv("WARPCC_SOURCES"), name)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	return dir
}

func referenceCommand(t *testing.T, flags ...string) []string {
	t.Helper()
	return slices.Concat(findToolchain(t).Host.CXX,
		[]string{"-std=gnu++17", "-O0", "-w", "-ffp-contract=off", "-fno-exceptions", "-pthread", generator.ReferenceSource}, flags)
}

// checkDefined tests the generator: no kernel may have undefined behaviour, or depend on the order of its threads.
func checkDefined(t *testing.T, dir string) {
	t.Helper()
	if findToolchain(t).Host.IsClang {
		t.Skip("this needs GCC's sanitizers")
	}
	program := filepath.Join(t.TempDir(), "sanitized")
	mustRun(t, dir, referenceCommand(t, generator.ReferenceOnly, "-fsanitize=undefined,float-cast-overflow,address", "-fno-sanitize-recover=all", "-o", program)...)
	mustRun(t, dir, program)
}
