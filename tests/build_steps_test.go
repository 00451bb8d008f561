package tests

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// TestStepsRunFromDeclaredInputs runs each step as a build farm would, in a directory with nothing else.
func TestStepsRunFromDeclaredInputs(t *testing.T) {
	t.Parallel()
	files := map[string][]byte{
		"k.cu":  []byte("__device__ int other();\n__global__ void k(int* out) { *out = other(); }\n"),
		"flags": []byte("-dc -MD"),
	}
	directoryWith := func(names ...string) string {
		dir := t.TempDir()
		err := os.Mkdir(filepath.Join(dir, "work"), 0o777)
		for _, name := range names {
			if err == nil {
				err = os.WriteFile(filepath.Join(dir, name), files[name], 0o666)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		return dir
	}
	var steps []struct{ Inputs, Outputs, Command []string }
	listed := mustRun(t, directoryWith("k.cu", "flags"), "warpcc", "step", "list", "work", "-optf", "flags", "k.cu")
	if err := json.Unmarshal([]byte(listed), &steps); err != nil {
		t.Fatal(err)
	}
	for _, step := range steps {
		dir := directoryWith(step.Inputs...)
		mustRun(t, dir, step.Command...)
		for _, name := range step.Outputs {
			data, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			files[name] = data
		}
	}
	wantText(t, mustRun(t, directoryWith("k.o"), "warpcc", "inspect", "k.o"), `k\(int\*\)`)
}
