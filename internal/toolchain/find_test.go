package toolchain

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"warpcc/internal/sys/cache"
	"warpcc/internal/target"
)

// realToolchain finds the machine's toolchain, and then hides it from the search.
func realToolchain(t *testing.T) Toolchain {
	t.Helper()
	found, err := Find(t.Context(), cache.Store{}, Wish{})
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{ClangVariable, CUDAVariable, "CUDA_HOME", "CUDA_PATH", "CONDA_PREFIX"} {
		t.Setenv(name, "")
	}
	t.Setenv("WARPCC_HOME", t.TempDir())
	return found
}

// tree is a directory to build an installation in.
type tree struct {
	t    *testing.T
	root string
}

func newTree(t *testing.T) tree {
	t.Helper()
	return tree{t, filepath.Join(resolve(t.TempDir()), "tools é")}
}

func (d tree) path(name string) string { return filepath.Join(d.root, name) }

func (d tree) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d tree) write(name, text string) string {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.WriteFile(d.path(name), []byte(text), 0o777))
	return d.path(name)
}

func (d tree) script(name, body string) string { return d.write(name, "#!/bin/sh\n"+body+"\n") }

func (d tree) link(name, to string) string {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	d.must(os.Symlink(to, d.path(name)))
	return d.path(name)
}

// forward writes a program that counts its runs and hands over to another.
func (d tree) forward(name, program string) string {
	return d.script(name, fmt.Sprintf("echo >>'%s'\nexec '%s' \"$@\"", d.path("runs"), program))
}

func (d tree) runs() int64 { return cache.StampOf(d.path("runs")).Size }

// toolkit lays out a toolkit of empty files around the real ptxas.
func (d tree) toolkit(ptxas, include, lib, libdevice, stubs string) {
	d.forward("bin/ptxas", ptxas)
	for _, name := range []string{
		"bin/fatbinary", "bin/nvlink", include + "/cuda_runtime.h", lib + "/libcudart_static.a",
		libdevice + "/libdevice.10.bc", stubs + "/link.stub",
	} {
		d.write(name, "")
	}
}

func (d tree) plainToolkit(ptxas string) {
	d.toolkit(ptxas, "include", "lib64", "nvvm/libdevice", "bin/crt")
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error = %v, want one with %q", err, part)
		}
	}
}

func TestProbesOfTheRealTools(t *testing.T) {
	found := realToolchain(t)
	hopper, family := target.Arch{Number: 90, Variant: target.Specific}, target.Arch{Number: 100, Variant: target.Family}
	if !slices.Contains(found.CUDA.GPUs, hopper) || !slices.Contains(found.CUDA.GPUs, family) ||
		!slices.Contains(found.CUDA.GPUs, found.CUDA.DefaultGPU) {
		t.Errorf("the toolkit's GPUs are %v, with default %v", found.CUDA.GPUs, found.CUDA.DefaultGPU)
	}
	if !slices.Contains(found.Clang.GPUs, hopper) || slices.Contains(found.Clang.GPUs, family) != (found.Clang.Version.Major > 22) {
		t.Errorf("Clang %s accepts %v", found.Clang.Version, found.Clang.GPUs)
	}
	if found.Clang.MaxPTX < 90 || found.CUDA.MaxPTX < 88 {
		t.Errorf("the newest PTX is %d for Clang and %d for ptxas", found.Clang.MaxPTX, found.CUDA.MaxPTX)
	}
}

func TestWarmCacheStartsNoProcess(t *testing.T) {
	found, d := realToolchain(t), newTree(t)
	d.plainToolkit(found.CUDA.Ptxas)
	d.forward("bin/clang", found.Clang.Path)
	wish := Wish{HostCompiler: d.forward("bin/g++", found.Host.CXX[0])}
	t.Setenv(ClangVariable, d.root)
	t.Setenv(CUDAVariable, d.root)
	store := cache.Open(t.TempDir(), cache.DefaultLimit)
	find := func() Toolchain {
		again, err := Find(t.Context(), store, wish)
		d.must(err)
		return again
	}

	cold := find()
	probes := d.runs()
	if diff := cmp.Diff(cold, find()); diff != "" || d.runs() != probes {
		t.Errorf("a warm search started %d processes, and differs by:\n%s", d.runs()-probes, diff)
	}
	d.write("nvvm/libdevice/libdevice.10.bc", "newer")
	if changed := find(); changed.CUDA.Identity == cold.CUDA.Identity || changed.Clang.Identity != cold.Clang.Identity {
		t.Error("a new libdevice must change the toolkit's identity, and only that")
	}
}

func TestNewLibraryBehindTheSameClang(t *testing.T) {
	found, d := realToolchain(t), newTree(t)
	libraries, _ := filepath.Glob(filepath.Join(found.Clang.ResourceDir, "..", "..", "libclang-cpp.so.*"))
	if len(libraries) == 0 {
		t.Skip("this Clang has no shared library beside it")
	}
	// A copy of the driver looks for its libraries in its own prefix first.
	driver, err := os.ReadFile(found.Clang.Path)
	d.must(err)
	d.write("bin/clang", string(driver))
	d.link("lib/clang", filepath.Dir(found.Clang.ResourceDir))
	name := "lib/" + filepath.Base(libraries[0])
	d.link(name, libraries[0])
	t.Setenv("LD_LIBRARY_PATH", filepath.Dir(libraries[0]))
	t.Setenv(ClangVariable, d.root)
	store := cache.Open(t.TempDir(), cache.DefaultLimit)
	before, err := FindClang(t.Context(), store)
	d.must(err)

	library, err := os.ReadFile(libraries[0])
	d.must(err)
	d.must(os.Remove(d.path(name)))
	d.write(name, string(library))
	after, err := FindClang(t.Context(), store)
	d.must(err)
	if before.Identity == after.Identity {
		t.Error("the identity outlived libclang-cpp")
	}
}

func TestToolkitLayouts(t *testing.T) {
	found := realToolchain(t)
	const debian = "lib/nvidia-cuda-toolkit"
	platform, multiarch := platformDirs()
	for name, layout := range map[string]struct{ override, include, lib, libdevice, stubs string }{
		"plain":              {".", "include", "lib64", "nvvm/libdevice", "bin/crt"},
		"NVIDIA and conda":   {".", platform + "/include", platform + "/lib", "nvvm/libdevice", "bin/crt"},
		"conda's target dir": {platform, platform + "/include", platform + "/lib", "nvvm/libdevice", "bin/crt"},
		"Debian":             {".", "include", "lib/" + multiarch, debian + "/libdevice", debian + "/bin/crt"},
		"Debian's lib cuda":  {"lib/cuda", "include", "lib/" + multiarch, debian + "/libdevice", debian + "/bin/crt"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newTree(t)
			d.toolkit(found.CUDA.Ptxas, layout.include, layout.lib, layout.libdevice, layout.stubs)
			d.link("lib/cuda/nvvm/libdevice", d.path(layout.libdevice))
			t.Setenv(CUDAVariable, d.path(layout.override))
			cuda, err := FindCUDA(t.Context(), cache.Store{})
			d.must(err)
			got := []string{cuda.Root, cuda.IncludeDir, cuda.LibraryDir, filepath.Dir(cuda.Libdevice), cuda.LinkStubDir}
			want := []string{d.root, d.path(layout.include), d.path(layout.lib), d.path(layout.libdevice), d.path(layout.stubs)}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRootOfLinksStandsForTheRealToolkit(t *testing.T) {
	found, d := realToolchain(t), newTree(t)
	d.link("bin/ptxas", found.CUDA.Ptxas)
	d.forward("bin/nvcc", "false")
	t.Setenv("CUDA_HOME", d.root)
	cuda, err := FindCUDA(t.Context(), cache.Store{})
	d.must(err)
	if diff := cmp.Diff(found.CUDA, cuda); diff != "" || d.runs() > 0 {
		t.Errorf("nvcc ran %d times, and the toolkit differs by:\n%s", d.runs(), diff)
	}
}

func TestSearchOrder(t *testing.T) {
	found := realToolchain(t)
	data := newTree(t)
	t.Setenv("WARPCC_HOME", data.root)
	place := func(name string) tree {
		d := tree{t, data.path(name)}
		d.plainToolkit(found.CUDA.Ptxas)
		return d
	}
	winner := func(d tree) {
		t.Helper()
		if cuda, err := FindCUDA(t.Context(), cache.Store{}); err != nil || cuda.Root != d.root {
			t.Errorf("found %q (%v), want %q", cuda.Root, err, d.root)
		}
	}

	old, onPath := place("old"), place("path")
	old.script("bin/ptxas", "echo release 11.8, V11.8.89")
	t.Setenv("PATH", old.path("bin"))
	system, err := FindCUDA(t.Context(), cache.Store{})
	hasOwnToolkit := err == nil
	// The first release wrote this form, and every later one must read it.
	for _, revision := range []int{1, 10} {
		installed := place(fmt.Sprint("toolchains/r", revision))
		installed.write(ManifestName, fmt.Sprintf(`{"format": 1, "revision": %d, "packages": ["clangxx==22.1.0"]}`, revision))
		place("toolchains/a, unfinished")
		place("toolchains/from the future").write(ManifestName, `{"format": 2, "revision": 99}`)
		if hasOwnToolkit {
			installed.root = system.Root
		}
		winner(installed)
	}
	t.Setenv("PATH", old.path("bin")+":"+onPath.path("bin"))
	winner(onPath)
	for _, variable := range []string{"CONDA_PREFIX", "CUDA_PATH", "CUDA_HOME"} {
		named := place(variable)
		t.Setenv(variable, named.root)
		winner(named)
	}
	t.Setenv(CUDAVariable, onPath.root)
	winner(onPath)
}

func TestBadOverrideIsNeverPassedOver(t *testing.T) {
	found, d := realToolchain(t), newTree(t)
	t.Setenv("PATH", filepath.Dir(found.Clang.Path)+":"+filepath.Dir(found.CUDA.Ptxas)+":"+os.Getenv("PATH"))
	old := tree{t, d.path("old")}
	old.plainToolkit(found.CUDA.Ptxas)
	old.script("bin/ptxas", "echo release 12.4, V12.4.131")
	old.script("bin/clang", "echo Debian clang version 14.0.6 >&2")
	d.script("partial/bin/ptxas", "")
	for _, test := range []struct{ variable, value, want string }{
		{ClangVariable, d.path("absent"), "neither a program nor a directory"},
		{ClangVariable, old.root, "is Clang 14.0.6, but warpcc needs Clang 22"},
		{ClangVariable, d.script("clang-mute", ""), "is not Clang"},
		{ClangVariable, d.script("clang-crash", "kill -SEGV $$"), "crashed"},
		{ClangVariable, d.link("clang", d.script("ccache", "")), "not Clang's own driver"},
		{CUDAVariable, d.path("absent"), "not a directory with bin/ptxas"},
		{CUDAVariable, old.root, "holds CUDA 12.4.131"},
		{CUDAVariable, d.path("partial"), "lacks cuda_runtime.h, libcudart_static.a, libdevice.10.bc"},
	} {
		t.Setenv(test.variable, test.value)
		_, err := Find(t.Context(), cache.Store{}, Wish{})
		wantError(t, err, test.variable+"="+test.value, test.want, "warpcc setup")
		t.Setenv(test.variable, "")
	}
}

func TestNativeGPUs(t *testing.T) {
	d := newTree(t)
	for body, want := range map[string][]target.Arch{
		"printf 90,86,90":         {{Number: 86}, {Number: 90}},
		"echo error 0x3 3; false": nil,
	} {
		got := CUDA{DeviceQuery: d.script("query", body)}.NativeGPUs(t.Context())
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", body, got, want)
		}
	}
}
