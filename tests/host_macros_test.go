package tests

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// TestHostFlagMacrosAgree compares the macros that the host's pass and a GPU's begin with. In nvcc the
// host compiler preprocesses both.
func TestHostFlagMacrosAgree(t *testing.T) {
	t.Parallel()
	if runtime.GOARCH != "amd64" {
		t.Skip("some of the flags are for x86")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "k.cu"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	// These tell which side it is, what its code can hold, or only Clang's own headers something.
	sided := strings.Fields("__CUDA_ARCH__ CUDA_DOUBLE_MATH_FUNCTIONS __BITINT_MAXWIDTH__ __code_model___ __GCC_HAVE_DWARF2_CFI_ASM __CLANG_GPU_APPROX_TRANSCENDENTALS__")
	for _, line := range []string{
		"", "-G -O2", "-O0 -Xcompiler -Os", "-Xcompiler -Os,-fno-inline,-fpic", "-Xcompiler -O,-fno-inline-functions,-fpie", "-Xcompiler -Ofast,-fPIC",
		"-O2 -Xcompiler -Ofast,-fno-pie", "-Xcompiler -ffast-math,-fno-finite-math-only", "-Xcompiler -ffast-math,-fmath-errno",
		"-Xcompiler -ffast-math,-fsigned-zeros", "-Xcompiler -ffast-math,-fno-fast-math", "-Xcompiler -ffinite-math-only,-fno-math-errno",
		"-Xcompiler -ffinite-math-only,-fno-math-errno,-funsafe-math-optimizations", "-Xcompiler -fsanitize=address,-fstack-protector,-fcf-protection",
		`-Xcompiler -fsanitize=undefined\,thread,-fstack-protector-strong,-fcf-protection=return`,
		"-Xcompiler -fsanitize=address,-fno-sanitize=all,-fstack-protector-all,-fno-stack-protector",
		"-Xcompiler -march=x86-64-v4,-mcmodel=large,-pthread,-fopenmp", "-Xcompiler -funsigned-char,-fshort-wchar,-fno-rtti,-fno-threadsafe-statics",
		"-Xcompiler -Xassembler,-g,-DAFTER",
	} {
		// Each line marker for the source's start begins a view, in which what the compiler defines comes before the prelude.
		var views []map[string]string
		var inPrelude bool
		for text := range strings.Lines(mustWarpcc(t, dir, append(strings.Fields(line), "-E", "-dD", "k.cu")...)) {
			switch words := append(strings.Fields(text), "", ""); {
			case text == "# 1 \"k.cu\"\n":
				views, inPrelude = append(views, map[string]string{}), false
			case strings.Contains(text, "/prelude.h\""):
				inPrelude = true
			case inPrelude || slices.Contains(sided, words[1]) || words[1] == "__BIGGEST_ALIGNMENT__": // which the prelude sets
			case words[0] == "#define":
				views[len(views)-1][words[1]] = "=" + words[2]
			case words[0] == "#undef":
				delete(views[len(views)-1], words[1])
			}
		}
		if len(views) != 2 || len(views[0]) < 100 {
			t.Fatalf("%s: found %v", line, views)
		}
		if diff := cmp.Diff(views[1], views[0]); diff != "" {
			t.Errorf("%s: -host +GPU\n%s", line, diff)
		}
	}
}
