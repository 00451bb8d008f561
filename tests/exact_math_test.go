package tests

import (
	"path/filepath"
	"slices"
	"testing"
)

// TestExactMath checks the functions with which the plugin folds calls on constants.
func TestExactMath(t *testing.T) {
	t.Parallel()
	program := filepath.Join(t.TempDir(), "compare")
	mustRun(t, ".", slices.Concat(findToolchain(t).Host.CXX,
		[]string{"-std=gnu++17", "-O1", "-I../plugin", "testdata/exact_math/compare.cpp", "-o", program}, needMPFR(t))...)
	mustRun(t, ".", program)
}
