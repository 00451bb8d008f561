package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// TestMixedWithNvcc builds each half of a program with either compiler, and links with either.
func TestMixedWithNvcc(t *testing.T) {
	t.Parallel()
	nvcc := os.Getenv("WARPCC_NVCC")
	if nvcc == "" {
		t.Skip("set WARPCC_NVCC to a real nvcc")
	}
	work := t.TempDir()
	run := func(t *testing.T, compiler string, args ...string) {
		t.Helper()
		command := exec.CommandContext(t.Context(), compiler, append(args, "-arch=sm_90")...)
		command.Dir = filepath.Join("testdata", "cases", "linking")
		if printed, err := command.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, printed)
		}
	}
	object := func(name string) string { return filepath.Join(work, name+".o") }
	for name, compiler := range map[string]string{"nvcc": nvcc, "warpcc": "warpcc"} {
		run(t, compiler, "-dc", "across_files.cu", "-o", object(name+"-main"))
		run(t, compiler, "-dc", "across_files.part.cu", "-o", object(name+"-part"))
	}
	run(t, nvcc, "-dc", "-dlto", "across_files.part.cu", "-o", object("nvcc-lto"))
	run(t, "warpcc", "-dc", "-dlto", "across_files.cu", "-o", object("warpcc-lto"))
	archive := filepath.Join(work, "libpart.a")
	run(t, "warpcc", "-lib", object("warpcc-part"), "-o", archive)
	run(t, "warpcc", "-r", object("warpcc-main"), object("nvcc-part"), "-o", object("partial"))

	for name, link := range map[string][]string{
		"warpcc-calls-nvcc":                {"warpcc", object("warpcc-main"), object("nvcc-part")},
		"nvcc-calls-warpcc":                {"warpcc", object("nvcc-main"), object("warpcc-part")},
		"warpcc-calls-nvcc-linked-by-nvcc": {nvcc, object("warpcc-main"), object("nvcc-part")},
		"nvcc-calls-archive":               {nvcc, object("nvcc-main"), archive},
		"partial":                          {"warpcc", object("partial")},
		"partial-linked-by-nvcc":           {nvcc, object("partial")},
		"lto":                              {"warpcc", "-dlto", object("warpcc-lto"), object("nvcc-lto")},
	} {
		t.Run(name, func(t *testing.T) {
			program := programPath(t, "mixed-"+name)
			run(t, link[0], append(link[1:], "-o", program)...)
			// nvlink removes kernels that it takes for unused, which only a run would show.
			wantText(t, mustWarpcc(t, "", "inspect", program), `use\(int ?\*\)`)
			runOnGPU(t, program)
		})
	}
}
