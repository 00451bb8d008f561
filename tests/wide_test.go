package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"warpcc/internal/format/ir"
	"warpcc/internal/sys/run"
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

// TestWideTypesOnCPU takes the IR that warpcc lowered for a GPU, links the portable layers of the
// device library into it, and runs it on the CPU.
func TestWideTypesOnCPU(t *testing.T) {
	t.Parallel()
	mpfr, dir := needMPFR(t), t.TempDir()
	in := func(name string) string { return filepath.Join(dir, name) }
	mustWarpcc(t, ".", "-arch=compute_90", "-O1", "-DON_CPU", "--keep", "--keep-dir", dir, "-Xptxas", "-O0", "-c", comparisonSource, "-o", in("host.o"))
	retargetToCPU(t, in("compare.compute_90.lowered.ll"), in("device.ll"))

	portable, err := filepath.Glob("../device/lib/c[ou]*/wide/*.cpp")
	if err != nil {
		t.Fatal(err)
	}
	clang := run.New(findToolchain(t).Clang.Path, []string{"--no-default-config", "-O2", "-fPIC", "-w", "-c"})
	library := clang.With("-fno-math-errno", "-fno-builtin", "-nostdlibinc", "-I../device/lib", "-emit-llvm", "-xc++", os.DevNull, "-o", in("library.bc"))
	for _, source := range portable {
		library = library.With("-include", source)
	}
	mustRun(t, ".", library.Args...)
	mustRun(t, ".", clang.With("-Xclang", "-mlink-builtin-bitcode", "-Xclang", in("library.bc"), in("device.ll"), "-o", in("device.o")).Args...)
	mustWarpcc(t, dir, append([]string{"host.o", "device.o", "-o", "compare"}, mpfr...)...)

	counts := []string{"200000", "5000"}
	if os.Getenv("WARPCC_LONG") != "" {
		counts = []string{"10000000", "200000"}
	}
	printed, err := exec.CommandContext(t.Context(), in("compare"), counts...).CombinedOutput()
	t.Logf("\n%s", printed)
	if err != nil {
		t.Fatal(err)
	}
}

// TestWideTypesOnGPU checks 100 million results of each exact operation. That takes three minutes on 16 cores.
func TestWideTypesOnGPU(t *testing.T) {
	t.Parallel()
	needLong(t)
	program := programPath(t, "wide-compare")
	mustWarpcc(t, ".", append([]string{"-arch=sm_90", "-O2", comparisonSource, "-o", program}, needMPFR(t)...)...)
	runOnRealGPU(t, program)
}

// retargetToCPU drops what ties a module to the GPU.
func retargetToCPU(t *testing.T, from, to string) {
	t.Helper()
	text, err := os.ReadFile(from)
	if err != nil {
		t.Fatal(err)
	}
	module, err := ir.Parse(strings.ReplaceAll(string(text), "@EvaluateAsDevice(", "@EvaluateOnCpu("))
	if err != nil {
		t.Fatal(err)
	}
	module.Remove(func(entry *ir.Entry) bool { return strings.HasPrefix(entry.Head, "target ") })
	for group := range module.All(ir.Attributes) {
		group.Head = "attributes " + group.Name + " = { nounwind }"
	}
	// Otherwise the linker would put the host's copies of inline functions in their place.
	for function := range module.All(ir.Definition) {
		function.Head = strings.NewReplacer("linkonce_odr ", "internal ", " comdat ", " ").Replace(function.Head)
	}
	if err := os.WriteFile(to, module.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
}
