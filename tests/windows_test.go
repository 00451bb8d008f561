package tests

import (
	"bytes"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warpcc/internal/integrate/matrix"
	"warpcc/tests/executor"
	"warpcc/tests/windows"
)

// TestWindows links programs for Windows, and runs them under Wine with their kernels on the executor.
func TestWindows(t *testing.T) {
	t.Parallel()
	needLong(t)
	needProgram(t, "wine")
	sources := windows.Sources{Tools: findToolchain(t), STL: os.Getenv("WARPCC_MSVC_STL"), Runtime: os.Getenv("WARPCC_MSVC_RUNTIME")}
	if _, err := os.Stat(windows.MinGWHeaders); err != nil || sources.STL == "" || sources.Runtime == "" {
		t.Skip("set WARPCC_MSVC_STL and WARPCC_MSVC_RUNTIME, and install mingw-w64-common")
	}
	sources.StandIns = filepath.Join(projectDir(t, "windows"), "..", "..", "msvc")
	kit, err := windows.Build(t.Context(), sources, t.TempDir())
	t.Cleanup(func() { kit.Stop(context.WithoutCancel(t.Context())) })
	must(t, err)
	for name, test := range map[string]func(windowsBuild){
		"arguments": testWindowsArguments, "host": testWindowsHost, "libraries": testWindowsLibraries,
		"bases": testWindowsBases, "overrides": testWindowsOverrides, "cases": testWindowsCases, "cmake": testWindowsCMake,
		"release": testWindowsRelease, "library checks": testWindowsMatrix, "suite": testWindowsSuite,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(windowsBuild{kit: kit}.in(t, windows.Dynamic))
		})
	}
}

// windowsBuild is a directory in which only one kind of C runtime can be linked.
type windowsBuild struct {
	t       *testing.T
	kit     windows.Kit
	linkage windows.Linkage
	dir     string
}

func (w windowsBuild) in(t *testing.T, linkage windows.Linkage) windowsBuild {
	t.Helper()
	w.t, w.linkage, w.dir = t, linkage, filepath.Join(t.TempDir(), "mý sources")
	must(t, os.CopyFS(w.dir, os.DirFS(projectDir(t, "windows"))))
	return w
}

func (w windowsBuild) command(args ...string) []string {
	return slices.Concat([]string{"env"}, w.kit.BuildEnv(w.linkage), args)
}

func (w windowsBuild) arguments(line string) []string {
	return append([]string{"--stdlib=msvc", "-arch=sm_90", "-Xcompiler", "/" + string(w.linkage)}, strings.Fields(line)...)
}

// warpcc must succeed in silence.
func (w windowsBuild) warpcc(line string, more ...string) {
	w.t.Helper()
	if printed := mustRun(w.t, w.dir, slices.Concat(w.command("warpcc"), w.arguments(line), more)...); printed != "" {
		w.t.Errorf("warpcc %s said:\n%s", line, printed)
	}
}

func (w windowsBuild) attempt(line string) (string, error) {
	args := slices.Concat(w.command("warpcc"), w.arguments(line))
	command := exec.CommandContext(w.t.Context(), args[0], args[1:]...)
	command.Dir = w.dir
	printed, err := command.CombinedOutput()
	return string(printed), err
}

func (w windowsBuild) run(program string) string {
	w.t.Helper()
	var printed bytes.Buffer
	err := executor.Executor{}.Run(w.t.Context(), executor.Program{
		Args: []string{filepath.Join(w.dir, program)}, Dir: w.dir, Env: append(os.Environ(), w.kit.RunEnv()...), Stdout: &printed, Stderr: &printed,
	})
	if err != nil {
		w.t.Fatalf("%s: %v\n%s", program, err, &printed)
	}
	return printed.String()
}

func testWindowsArguments(w windowsBuild) {
	for _, flags := range []string{"-O2", "-G"} {
		w.warpcc("-std=c++20 --extended-lambda -Xcompiler -Wno-unknown-attributes arguments.cu " + flags)
		wantText(w.t, w.run("a.exe"), "^wrong line 0\n$")
	}
}

func testWindowsBases(w windowsBuild) {
	w.warpcc("bases.cu")
	w.run("a.exe")
	for macro, want := range map[string]string{
		"MISFIT":  `bases.cu:\d+:12: error: .* cannot construct 'Misfit'`,
		"MEMBERS": `device variable 'members' .* 8 bytes on the host but 16`,
	} {
		printed, err := w.attempt("-c bases.cu -Werror all-warnings -D" + macro)
		if err == nil {
			w.t.Errorf("%s was accepted", macro)
		}
		wantText(w.t, printed, want)
	}
}

func testWindowsOverrides(w windowsBuild) {
	w.warpcc("--device-lib=override.cu overridden.cu")
	w.run("a.exe")
}

func testWindowsHost(w windowsBuild) {
	want, err := os.ReadFile(filepath.Join(w.dir, "host.txt"))
	must(w.t, err)
	for _, flags := range []string{"-O2 -Xcompiler /Gy,/Gw -Xlinker /opt:icf", "-rdc=true -g -Xcompiler /Zi"} {
		w.warpcc("host.cu " + flags)
		if got := w.run("a.exe"); got != string(want) {
			w.t.Errorf("with %s it printed:\n%s", flags, got)
		}
	}
}

const windowsLibraryResult = "^305 after 2 calls\n$"

func testWindowsLibraries(outer windowsBuild) {
	for _, linkage := range []windows.Linkage{windows.Dynamic, windows.Static} {
		for _, flags := range []string{"-rdc=false -O2 -Xlinker /opt:icf", "-rdc=true"} {
			outer.t.Run(string(linkage)+strings.Fields(flags)[0], func(t *testing.T) {
				t.Parallel()
				w := outer.in(t, linkage)
				w.warpcc("-std=c++17 -c library.cu function.cu main.cu plain.cpp " + flags)
				w.warpcc("-lib library.obj function.obj -o parts.lib")
				w.warpcc("main.obj plain.obj -L. -lparts kernel32.lib -o static.exe " + flags)
				wantText(t, w.run("static.exe"), windowsLibraryResult)

				w.warpcc("-dlink main.obj parts.lib")
				w.warpcc("a_dlink.obj main.obj plain.obj parts.lib -o apart.exe")
				wantText(t, w.run("apart.exe"), windowsLibraryResult)

				// A launch passes its sizes through the runtime, so the two modules must share that.
				w.warpcc("-cudart shared -shared -Dlibrary_EXPORTS library.cu function.obj -o library.dll " + flags)
				w.warpcc("-cudart shared -DUSES_DLL main.cu library.lib -o dynamic.exe " + flags)
				wantText(t, w.run("dynamic.exe"), windowsLibraryResult)
			})
		}
	}
}

func testWindowsCMake(w windowsBuild) {
	needProgram(w.t, "ninja")
	for version, cmake := range installedCMakes(w.t) {
		bin := filepath.Dir(w.kit.Tools.Clang.Path)
		mustRun(w.t, w.dir, w.command(cmake, "-G", "Ninja", "-B", version, "-DCMAKE_SYSTEM_NAME=Windows",
			"-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_TRY_COMPILE_CONFIGURATION=Release", "-DCMAKE_CUDA_ARCHITECTURES=90",
			"-DCMAKE_CUDA_COMPILER=warpcc", "-DCMAKE_CUDA_FLAGS=--stdlib=msvc -Xcompiler=/MD",
			"-DCMAKE_LINKER="+bin+"/lld-link", "-DCMAKE_AR="+bin+"/llvm-lib", "-DCMAKE_RC_COMPILER="+bin+"/llvm-rc", "-DCMAKE_MT="+bin+"/llvm-mt")...)
		mustRun(w.t, w.dir, w.command(cmake, "--build", version)...)
		wantText(w.t, w.run(version+"/main.exe"), windowsLibraryResult)
	}
}

// testWindowsRelease has no linker but the release's own.
func testWindowsRelease(w windowsBuild) {
	i := installed{t: w.t, prefix: w.t.TempDir(), work: w.dir}
	mustRun(w.t, i.prefix, "tar", "--strip-components=1", "-xzf", releaseFile(w.t, "*.tar.gz"))
	i.env = append(append(i.apart().env, "PATH="+os.DevNull, "WARPCC_CUDA="+w.kit.Tools.CUDA.Root), w.kit.BuildEnv(w.linkage)...)
	i.run(w.arguments("-std=c++17 -rdc=true -lib library.cu function.cu plain.cpp")...)
	i.run(w.arguments("-rdc=true main.cu a.lib")...)
	wantText(w.t, w.run("a.exe"), windowsLibraryResult)
}

// testWindowsMatrix runs the programs of "doctor --matrix".
func testWindowsMatrix(w windowsBuild) {
	for _, check := range matrix.Checks(false) {
		if check.IsProgram {
			must(w.t, os.WriteFile(filepath.Join(w.dir, "check.cu"), []byte(check.Source), 0o666))
			w.warpcc("-w check.cu", check.Flags...)
			w.run("a.exe")
		}
	}
}

// testWindowsCases has those of testdata/cases that rest on the host's types or its library.
func testWindowsCases(w windowsBuild) {
	for _, name := range []string{
		"builtins/block_size_attribute", "builtins/builtin_math_matches_library", "builtins/atomics_of_every_scope", "builtins/managed_everywhere",
		"dialect/defaulted_virtual_destructor_host_members", "dialect/enumerator_out_of_range",
		"dialect/private_types_in_kernel_names", "stdlib/utilities_in_kernel",
	} {
		source := filepath.Join(projectDir(w.t, "windows"), "..", "..", "cases", name+".cu")
		text, err := os.ReadFile(source)
		must(w.t, err)
		flags, _ := caseDirective(string(text), "flags")
		w.warpcc(flags, source)
		w.run("a.exe")
	}
}

// testWindowsSuite runs llvm-test-suite's programs of the C++ library, which end at the first failed assertion.
func testWindowsSuite(w windowsBuild) {
	suite := os.Getenv("WARPCC_LLVM_SUITE")
	if suite == "" {
		w.t.Skip("set WARPCC_LLVM_SUITE to External/CUDA in a checkout of llvm-test-suite")
	}
	for _, name := range []string{"algorithm", "cmath", "complex", "math_h", "new"} {
		source, err := os.ReadFile(filepath.Join(suite, name+".cu"))
		must(w.t, err)
		// One function wants exact complex quotients, which Microsoft's formula misses on the host too.
		source = regexp.MustCompile(`test_divide_equals<\w+>\(\);`).ReplaceAll(source, nil)
		must(w.t, os.WriteFile(filepath.Join(w.dir, "suite.cu"), source, 0o666))
		w.warpcc("-std=c++20 -w -DSTDLIB_VERSION=2017 suite.cu")
		wantText(w.t, w.run("a.exe"), "^Success!\n$")
	}
}
