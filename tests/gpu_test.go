package tests

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"warpcc/tests/executor"
)

// packedRunner runs the programs that were built on a machine without a GPU.
const packedRunner = `#!/bin/sh
# Runs every test program in this directory. It needs an NVIDIA driver and nothing else.
cd "$(dirname "$0")" || exit
passed=0 failed=0
for program in ./*.test; do
  if said=$(timeout 300 "$program" 2>&1); then
    passed=$((passed + 1))
  else
    failed=$((failed + 1))
    echo "FAIL $program"
    echo "$said" | tail -n 20
  fi
done
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
`

// programPath is where to build a program for runOnGPU: in WARPCC_GPU_DIR, if that is set, so that
// the directory can be taken to a machine with a GPU.
func programPath(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("WARPCC_GPU_DIR")
	if dir == "" {
		return filepath.Join(t.TempDir(), name)
	}
	if !filepath.IsAbs(dir) {
		t.Fatal("WARPCC_GPU_DIR must be an absolute path")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(filepath.Join(dir, "run.sh"), []byte(packedRunner), 0o777); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, name+".test")
}

// runOnGPU runs a program that exits with 0 only if its results are right. Without a GPU the executor
// stands in. If that lacks something, a subtest is skipped.
func runOnGPU(t *testing.T, program string, args ...string) {
	t.Helper()
	t.Run("run", func(t *testing.T) {
		var printed bytes.Buffer
		err := findGPU(t).run(t.Context(), executor.Program{Args: append([]string{program}, args...), Stdout: &printed, Stderr: &printed})
		if _, lacking := errors.AsType[*executor.UnsupportedError](err); lacking {
			t.Skip("built but not run:", err)
		}
		if err != nil {
			t.Fatalf("%v\n%s", err, &printed)
		}
	})
}

// runOnRealGPU is runOnGPU for a program that loads the driver itself, or is too slow for the executor.
func runOnRealGPU(t *testing.T, program string) {
	t.Helper()
	if !findGPU(t).isReal {
		t.Skip("built but not run: this machine has no GPU")
	}
	runOnGPU(t, program)
}

// gpuRunner is this machine's GPU, or else the executor.
type gpuRunner struct {
	isReal   bool
	executor executor.Executor
	err      error // why there is neither
}

func findGPU(t *testing.T) (d gpuRunner) {
	t.Helper()
	tools := findToolchain(t)
	if d.isReal = len(tools.CUDA.NativeGPUs(t.Context())) > 0; !d.isReal {
		d.executor, d.err = executor.New(t.Context(), tools, executorDir())
	}
	return d
}

// executorDir keeps the stand-in runtime beside the tests' cache, so that it is built once.
func executorDir() string { return filepath.Join(filepath.Dir(os.Getenv("WARPCC_CACHE")), "executor") }

func (d gpuRunner) run(ctx context.Context, p executor.Program) error {
	switch {
	case d.err != nil:
		return d.err
	case !d.isReal:
		return d.executor.Run(ctx, p)
	}
	command := exec.CommandContext(ctx, p.Args[0], p.Args[1:]...)
	command.Dir, command.Env, command.Stdout, command.Stderr = p.Dir, p.Env, p.Stdout, p.Stderr
	return command.Run()
}
