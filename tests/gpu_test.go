package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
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

// runOnGPU runs a program that exits with 0 only if its results are right.
func runOnGPU(t *testing.T, program string) {
	t.Helper()
	t.Run("run", func(t *testing.T) {
		if len(findToolchain(t).CUDA.NativeGPUs(t.Context())) == 0 {
			t.Skip("built but not run: this machine has no GPU")
		}
		if printed, err := exec.CommandContext(t.Context(), program).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
	})
}
