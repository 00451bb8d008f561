package tests

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"warpcc/tests/generator"
)

// TestGenerated compares generated kernels with the same code as the host compiler builds it.
//
//	WARPCC_SEED=7          builds only this program, which may be any number
//	WARPCC_KERNEL=12       keeps only the kernels with these numbers or families
//	WARPCC_COMPILER=PATH   builds with another warpcc, or with nvcc
func TestGenerated(t *testing.T) {
	t.Parallel()
	for _, program := range generatedPrograms(t) {
		t.Run(strconv.Itoa(program.Seed), func(t *testing.T) {
			t.Parallel()
			program, dir := program.Only(os.Getenv("WARPCC_KERNEL")), t.TempDir()
			if len(program.Kernels) == 0 {
				t.Skip("this program has no such kernel")
			}
			if err := program.Write(dir); err != nil {
				t.Fatal(err)
			}
			t.Run("defined", func(t *testing.T) { checkDefined(t, dir) })

			built, compiler := programPath(t, fmt.Sprint("generated-", program.Seed)), cmp.Or(os.Getenv("WARPCC_COMPILER"), "warpcc")
			mustRun(t, dir, referenceCommand(t, "-c", "-o", "reference.o")...)
			mustRun(t, dir, slices.Concat([]string{compiler, "-arch=sm_90", "-std=c++17", "-w"}, program.Flags,
				[]string{generator.DeviceSource, "reference.o", "-o", built})...)
			runOnGPU(t, built)
		})
	}
}

func generatedPrograms(t *testing.T) []generator.Program {
	t.Helper()
	switch text := os.Getenv("WARPCC_SEED"); {
	case text != "":
		seed, err := strconv.ParseUint(text, 10, 31)
		if err != nil {
			t.Fatal("WARPCC_SEED:", err)
		}
		return []generator.Program{generator.Generate(int(seed), generator.KernelsInLongProgram)}
	case os.Getenv("WARPCC_LONG") != "", os.Getenv("WARPCC_GPU_DIR") != "":
		return generator.Long()
	}
	return generator.Quick()
}

func referenceCommand(t *testing.T, flags ...string) []string {
	t.Helper()
	return slices.Concat(findToolchain(t).Host.CXX,
		[]string{"-std=gnu++17", "-O0", "-w", "-ffp-contract=off", "-fno-exceptions", "-pthread", generator.ReferenceSource}, flags)
}

// checkDefined tests the generator: no kernel may have undefined behaviour, or depend on the order of its threads.
func checkDefined(t *testing.T, dir string) {
	t.Helper()
	needLong(t)
	if findToolchain(t).Host.IsClang {
		t.Skip("this needs GCC's sanitizers")
	}
	program := filepath.Join(t.TempDir(), "sanitized")
	mustRun(t, dir, referenceCommand(t, generator.ReferenceOnly, "-fsanitize=undefined,float-cast-overflow,address", "-fno-sanitize-recover=all", "-o", program)...)
	mustRun(t, dir, program)
}
