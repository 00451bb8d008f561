package toolchain

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
)

func TestCompilerPair(t *testing.T) {
	d := newTree(t)
	for _, pair := range [][2]string{
		{"gcc", "g++"},
		{"cc", "c++"},
		{"clang-22", "clang++-22"},
		{"x86_64-linux-gnu-gcc-12", "x86_64-linux-gnu-g++-12"},
		{"x86_64-conda-linux-gnu-cc", "x86_64-conda-linux-gnu-c++"},
		{"gcc-9", "gcc-9"},
		{"wrapper", "wrapper"},
	} {
		wantCC, wantCXX := d.script("gcc/"+pair[0], ""), d.script("gcc/"+pair[1], "")
		for _, program := range []string{wantCC, wantCXX} {
			if cc, cxx := compilerPair(program); cc != wantCC || cxx != wantCXX {
				t.Errorf("%s gives %s and %s, want %v", program, cc, cxx, pair)
			}
		}
	}
}

// checkHost compiles with Clang, links with the host compiler, and has each name its C and C++ libraries.
func checkHost(t *testing.T, clang Clang, host Host) {
	t.Helper()
	d := newTree(t)
	source := d.write("main.cpp", `#include <cstdio>
int main() { std::printf("%d %d %d", *new int(1), __GLIBCXX__, __GLIBC_MINOR__); }`)
	output := func(command run.Command) string {
		printed, err := command.Capture(t.Context())
		if err != nil {
			t.Fatalf("%v: %v\n%s", command.Args, err, printed.Stderr)
		}
		return string(printed.Stdout)
	}
	output(run.New(clang.Path, host.ClangFlags).With("--no-default-config", "-c", source, "-o", d.path("main.o")))
	output(run.Command{Args: host.CXX}.With(d.path("main.o"), "-o", d.path("mixed")).With(host.LinkFlags...))
	output(run.Command{Args: host.CXX}.With(source, "-o", d.path("own")).With(host.LinkFlags...))
	if mixed, own := output(run.New(d.path("mixed"))), output(run.New(d.path("own"))); mixed != own {
		t.Errorf("Clang sees the libraries %q, and %s sees %q", mixed, host.CXX, own)
	}
}

func TestClangUsesTheHostCompilersLibraries(t *testing.T) {
	found, d := realToolchain(t), newTree(t)
	t.Setenv(ClangVariable, found.Clang.Path)
	for name, compiler := range map[string]string{
		"default":           "",
		"C driver":          found.Host.CC[0],
		"C driver, no twin": d.forward("alone/cc", found.Host.CC[0]),
		"directory":         filepath.Dir(found.Host.CXX[0]),
		"Clang":             found.Clang.Path,
	} {
		t.Run(name, func(t *testing.T) {
			host, err := FindHost(t.Context(), cache.Store{}, Wish{HostCompiler: compiler})
			if err != nil {
				t.Fatal(err)
			}
			checkHost(t, found.Clang, host)
		})
	}
}

func TestMachineWithoutGCC(t *testing.T) {
	found := realToolchain(t)
	if !isDir(filepath.Join(found.Clang.ResourceDir, "..", "..", "..", "conda-meta")) {
		t.Skip("only conda's Clang brings a linker and libraries of its own")
	}
	t.Setenv(ClangVariable, found.Clang.Path)
	t.Setenv("PATH", t.TempDir())
	host, err := FindHost(t.Context(), cache.Store{}, Wish{})
	if err != nil {
		t.Fatal(err)
	}
	ownSysroot := slices.ContainsFunc(host.ClangFlags, func(flag string) bool { return strings.HasPrefix(flag, "--sysroot=") })
	if !host.IsClang || !ownSysroot || host.Archiver == "" {
		t.Errorf("host = %+v, want Clang with its own sysroot and archiver", host)
	}
	checkHost(t, found.Clang, host)
}

func TestBadHostCompiler(t *testing.T) {
	d := newTree(t)
	for _, test := range []struct {
		wish Wish
		want string
	}{
		{Wish{HostCompiler: "no-such-compiler"}, "neither a program nor a directory"},
		{Wish{HostCompiler: t.TempDir()}, "neither a program nor a directory"},
		{Wish{HostCompiler: d.script("mute", "")}, "neither GCC nor Clang"},
		{Wish{HostCompiler: d.script("broken", "echo no licence >&2; exit 4")}, "exit status 4: no licence"},
		{Wish{HostCompiler: d.link("g++", d.script("warpcc", ""))}, "cannot be the host compiler"},
		{Wish{Triple: "vax-linux-gnu"}, "name a cross compiler with -ccbin"},
	} {
		_, err := FindHost(t.Context(), cache.Store{}, test.wish)
		wantError(t, err, test.want)
	}
}
