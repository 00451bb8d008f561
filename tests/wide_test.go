package tests

import (
	"os"
	"runtime"
	"testing"
)

// comparisonSource checks every operation on the wide types against the host and MPFR.
const comparisonSource = "testdata/wide/compare.cu"

func needMPFR(t *testing.T) (linkFlags []string) {
	t.Helper()
	if _, err := os.Stat("/usr/include/mpfr.h"); err != nil || runtime.GOARCH != "amd64" {
		t.Skip("this needs an x86-64 host with libmpfr-dev")
	}
	return []string{"-l:libmpfr.a", "-l:libgmp.a"}
}

// TestWideTypes takes a sample. With no arguments, as among the packed GPU tests, the program checks 100 million results
// of each exact operation, which takes three minutes on 16 cores.
func TestWideTypes(t *testing.T) {
	t.Parallel()
	program, counts := programPath(t, "wide-compare"), []string{"6000", "200"}
	if os.Getenv("WARPCC_LONG") != "" {
		counts = []string{"300000", "10000"}
	}
	mustWarpcc(t, ".", append([]string{"-arch=sm_90", "-O2", comparisonSource, "-o", program}, needMPFR(t)...)...)
	runOnGPU(t, program, counts...)
}
