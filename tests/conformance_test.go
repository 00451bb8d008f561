package tests

import (
	"bytes"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"warpcc/tests/executor"
)

// TestExecutorConforms compares the executor's result for each form of an instruction with what a GPU gave.
func TestExecutorConforms(t *testing.T) {
	t.Parallel()
	want, err := os.ReadFile("testdata/conformance/hopper.txt")
	if err != nil {
		t.Fatal(err)
	}
	program := programPath(t, "conformance")
	mustWarpcc(t, ".", "-std=c++20", "-O1", "-w", "testdata/conformance/conformance.cu", "-o", program)
	var got, complaints bytes.Buffer
	if err := findGPU(t).run(t.Context(), executor.Program{Args: []string{program}, Stdout: &got, Stderr: &complaints}); err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
	if difference := cmp.Diff(string(want), got.String()); difference != "" {
		t.Error(difference)
	}
}
