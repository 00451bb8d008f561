package tests

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"warpcc/internal/toolchain"
	"warpcc/tests/executor"
)

// releaseFile gives one of the files that "make release" wrote to WARPCC_DIST.
func releaseFile(t *testing.T, pattern string) string {
	t.Helper()
	dist := os.Getenv("WARPCC_DIST")
	if dist == "" {
		t.Skip("set WARPCC_DIST to the absolute path of what \"make release\" wrote")
	}
	return onlyMatch(t, dist, pattern)
}

func onlyMatch(t *testing.T, dir, pattern string) string {
	t.Helper()
	names, _ := fs.Glob(os.DirFS(dir), pattern)
	if len(names) != 1 {
		t.Fatalf("%s has %q for %s", dir, names, pattern)
	}
	return filepath.Join(dir, names[0])
}

// layOutWheels puts the toolkit where NVIDIA's wheels have it: no stubs, and no library under its plain name.
func layOutWheels(t *testing.T, packages string) string {
	t.Helper()
	cuda, root := findToolchain(t).CUDA, filepath.Join(packages, toolchain.ToolkitInWheels)
	runtime := filepath.Base(onlyMatch(t, cuda.LibraryDir, "libcudart.so.[0-9][0-9]"))
	for _, dir := range []string{"bin", "lib", "nvvm/libdevice"} {
		must(t, os.MkdirAll(filepath.Join(root, dir), 0o777))
	}
	mustRun(t, root, "cp", cuda.Ptxas, "bin") // a link would stand for the toolkit behind it
	mustRun(t, root, "cp", filepath.Join(cuda.LibraryDir, runtime), "lib")
	for name, target := range map[string]string{
		"bin/fatbinary": cuda.Fatbinary, "bin/nvlink": cuda.Nvlink, "include": cuda.IncludeDir, "nvvm/libdevice/libdevice.10.bc": cuda.Libdevice,
		"lib/libcudart_static.a": filepath.Join(cuda.LibraryDir, "libcudart_static.a"),
		"lib/libcudadevrt.a":     filepath.Join(cuda.LibraryDir, "libcudadevrt.a"),
	} {
		must(t, os.Symlink(target, filepath.Join(root, name)))
	}
	return root
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// installed is a release in a prefix, which runs with no variables but its own.
type installed struct {
	t            *testing.T
	prefix, work string
	env          []string
}

func (i installed) try(args ...string) (string, error) {
	command := exec.CommandContext(i.t.Context(), filepath.Join(i.prefix, "bin", "warpcc"), args...)
	command.Dir, command.Env = i.work, append([]string{}, i.env...)
	printed, err := command.CombinedOutput()
	return string(printed), err
}

func (i installed) run(args ...string) string {
	i.t.Helper()
	printed, err := i.try(args...)
	if err != nil {
		i.t.Fatalf("warpcc %q: %v\n%s", args, err, printed)
	}
	return printed
}

// apart hides what "warpcc setup" installed and built.
func (i installed) apart() installed {
	i.env = []string{"WARPCC_HOME=" + filepath.Join(i.work, "home"), "WARPCC_CACHE=" + filepath.Join(i.work, "cache")}
	return i
}

// checkCompiles builds and runs a __float128 kernel in an empty environment, and again with nothing else of warpcc's in reach.
func (i installed) checkCompiles(toolkit string) {
	t, source := i.t, filepath.Join(projectDir(i.t, "release"), "third.cu")
	start := time.Now()
	if printed := i.apart().run("-c", source); printed != "" {
		t.Errorf("the first compile said:\n%s", printed)
	}
	t.Logf("the first compile took %v", time.Since(start))
	if built, _ := filepath.Glob(filepath.Join(i.work, "home", "resources", "[pdi]*")); len(built) > 0 {
		t.Errorf("the release did not bring %q", built)
	}
	program := filepath.Join(i.work, "third")
	steps := strings.ReplaceAll(i.run("-v", "--no-cache", source, "-o", program), `\$`, "$")
	if tools := findToolchain(t); strings.Contains(steps, tools.Clang.Path) || !strings.Contains(steps, filepath.Join(toolkit, "bin", "ptxas")) {
		t.Errorf("the compile used tools from elsewhere:\n%s", steps)
	}
	checkThird(t, program)
}

// checkThird runs a build of third.cu.
func checkThird(t *testing.T, program string) {
	t.Helper()
	var printed bytes.Buffer
	must(t, findGPU(t).run(t.Context(), executor.Program{Args: []string{program}, Dir: filepath.Dir(program), Stdout: &printed, Stderr: &printed}))
	wantText(t, printed.String(), "^3ffd5555555555555555555555555555\n$")
}

func TestReleaseArchive(t *testing.T) {
	t.Parallel()
	archive := releaseFile(t, "*.tar.gz")
	i := installed{t: t, prefix: filepath.Join(t.TempDir(), "mý [$tools]"), work: t.TempDir()}
	must(t, os.Mkdir(i.prefix, 0o777))
	mustRun(t, i.prefix, "tar", "--strip-components=1", "-xzf", archive)
	checkNamesNoPath(t, i.prefix)
	checkPackageHolds(t, i.prefix)
	mustRun(t, i.prefix, "test", "-x", "bin/warpcc-remote")
	checkLinks(t, filepath.Join(i.prefix, "share", "doc", "warpcc"))
	toolkit := layOutWheels(t, i.prefix)
	mustRun(t, i.prefix, "chmod", "-R", "a-w", ".")
	listing := []string{"find", ".", "-printf", `%p %s %T@\n`} // not the blocks, which change as the disk catches up
	before := mustRun(t, i.prefix, listing...)                 // root can write all the same
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", i.prefix).Run() })
	i.checkCompiles(toolkit)
	i = i.apart()
	example := filepath.Join(i.prefix, "share/doc/warpcc/examples/mandelbrot.cu")
	i.run("--stdlib=libc++", example)
	if mustRun(t, i.prefix, listing...) != before {
		t.Error("a compile wrote to the release")
	}

	mustRun(t, i.prefix, "chmod", "-R", "u+w", ".")
	bundle := filepath.Join(i.prefix, "lib", "warpcc")
	must(t, os.Remove(onlyMatch(t, bundle, "resources/include-*/prelude.h")))
	i.run("-ptx", example)
	for _, pattern := range []string{
		"resources/plugin-*/*.so", "clang/lib/libz.so.1", "clang/bin/ld.lld",
		"clang/lib/clang/*/include/stddef.h", "clang/lib/clang/*/include/cuda_wrappers/algorithm",
	} {
		i.run("--dryrun", "--stdlib=libc++", example) // what has been probed is not read again
		file := onlyMatch(t, bundle, pattern)
		sound, err := os.ReadFile(file)
		must(t, errors.Join(err, os.Truncate(file, 0)))
		if printed, err := i.try("--stdlib=libc++", example); err == nil || !strings.Contains(printed, file+" is damaged; to restore it, unpack") {
			t.Errorf("with an empty %s: %v\n%s", file, err, printed)
		}
		must(t, os.WriteFile(file, sound, 0))
	}
}

// checkNamesNoPath looks for the checkout and the toolchain of the machine that made the release.
func checkNamesNoPath(t *testing.T, prefix string) {
	t.Helper()
	checkout, err := filepath.Abs("..")
	must(t, err)
	printed, err := exec.Command("grep", "-rlF", "-e", checkout+"/cmd/", "-e", filepath.Dir(filepath.Dir(findToolchain(t).Clang.Path))+"/", prefix).CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 {
		t.Errorf("these name a path of this machine (%v):\n%s", err, printed)
	}
	if strings.Contains(mustRun(t, prefix, "readelf", "--program-headers", "bin/warpcc"), "INTERP") {
		t.Error("warpcc is not static")
	}
}

func checkPackageHolds(t *testing.T, prefix string) {
	t.Helper()
	if _, err := exec.LookPath("dpkg-deb"); err != nil {
		return
	}
	deb, root := releaseFile(t, "*.deb"), t.TempDir()
	wantText(t, mustRun(t, "", "dpkg-deb", "--field", deb, "Depends"), `^libc6 \(>= 2\.\d+\)`)
	mustRun(t, "", "dpkg-deb", "--extract", deb, root)
	mustRun(t, "", "diff", "-rq", prefix, filepath.Join(root, "usr"))
}

// installWheel makes a virtual environment with the wheel in it.
func installWheel(t *testing.T, python string, venvFlags ...string) installed {
	t.Helper()
	wheel := releaseFile(t, "*.whl")
	i := installed{t: t, prefix: filepath.Join(t.TempDir(), "venv"), work: t.TempDir()}
	mustRun(t, "", append(append([]string{python, "-m", "venv"}, venvFlags...), i.prefix)...)
	mustRun(t, i.prefix, "bin/python", "-m", "pip", "install", "--quiet", "--no-index", wheel)
	return i
}

// writeToolkitWheel writes one that, like NVIDIA's of this name, holds no files.
func writeToolkitWheel(t *testing.T, dir, version string) {
	t.Helper()
	var wheel bytes.Buffer
	archive, stem := zip.NewWriter(&wheel), "cuda_toolkit-"+version
	must(t, archive.AddFS(fstest.MapFS{
		stem + ".dist-info/METADATA": {Data: []byte("Metadata-Version: 2.1\nName: cuda-toolkit\nVersion: " + version + "\n")},
		stem + ".dist-info/WHEEL":    {Data: []byte("Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")},
		stem + ".dist-info/RECORD":   {},
	}))
	must(t, errors.Join(archive.Close(), os.WriteFile(filepath.Join(dir, stem+"-py3-none-any.whl"), wheel.Bytes(), 0o666)))
}

func TestReleaseWheel(t *testing.T) {
	t.Parallel()
	needProgram(t, "python3")
	i := installWheel(t, "python3")
	if printed, err := i.apart().try("--list-gpu-code"); err != nil { // unless the machine has a toolkit in a usual place
		wantText(t, printed, `run ".*/venv/bin/python -m pip install 'warpcc\[cuda\]'" to install it`)
	}
	// The extra must pass over a toolkit that warpcc is not tested with.
	index := t.TempDir()
	for _, version := range []string{"13.0.2", "13.99.0"} {
		writeToolkitWheel(t, index, version)
	}
	wantText(t, mustRun(t, i.prefix, "bin/python", "-m", "pip", "install", "--no-index", "--find-links", index, releaseFile(t, "*.whl"), "warpcc[cuda]"),
		`Successfully installed cuda.toolkit-13\.0\.2`)
	i.checkCompiles(layOutWheels(t, onlyMatch(t, i.prefix, "lib/python3*/site-packages")))
	mustRun(t, i.prefix, "bin/python", "-m", "pip", "uninstall", "--quiet", "--yes", "warpcc")
	if left := mustRun(t, i.prefix, "find", ".", "-ipath", "./*warpcc*", "-type", "f"); left != "" {
		t.Errorf("pip left behind:\n%s", left)
	}
}

// TestReleaseScikitBuild has pip build a CMake project, with the toolkit's wheels as the only toolkit in its environment.
func TestReleaseScikitBuild(t *testing.T) {
	t.Parallel()
	needLong(t)
	python := os.Getenv("WARPCC_SCIKIT_BUILD")
	if python == "" {
		t.Skip("set WARPCC_SCIKIT_BUILD to a Python that has scikit-build-core")
	}
	i := installWheel(t, python, "--system-site-packages")
	layOutWheels(t, onlyMatch(t, i.prefix, "lib/python3*/site-packages"))
	must(t, os.CopyFS(i.work, os.DirFS(projectDir(t, "release"))))
	i.env = []string{"PATH=" + filepath.Join(i.prefix, "bin") + ":" + os.Getenv("PATH"), "WARPCC_CACHE=" + os.Getenv("WARPCC_CACHE")}
	wantText(t, i.run("exec", "--", "pip", "install", "--verbose", "--no-index", "--no-build-isolation", "."), `runtime .*/libcudart\.so`)
	checkThird(t, filepath.Join(i.prefix, "bin", "third"))
}

// TestReleasePyTorch is TestPyTorch through the wheel and pip.
func TestReleasePyTorch(t *testing.T) {
	t.Parallel()
	needLong(t)
	prefix := os.Getenv("WARPCC_TORCH")
	if prefix == "" {
		t.Skip("set WARPCC_TORCH to a conda prefix with PyTorch and its CUDA toolkit")
	}
	i := installWheel(t, filepath.Join(prefix, "bin", "python"), "--system-site-packages")
	must(t, os.CopyFS(i.work, os.DirFS(projectDir(t, "torch"))))
	i.env = []string{
		"PATH=" + filepath.Join(i.prefix, "bin") + ":" + os.Getenv("PATH"), "WARPCC_CACHE=" + os.Getenv("WARPCC_CACHE"),
		"WARPCC_CUDA=" + prefix, "TORCH_CUDA_ARCH_LIST=9.0",
	}
	i.run("exec", "--", "pip", "install", "--no-index", "--no-build-isolation", ".")
	wantText(t, i.run("exec", "--", "python", "use.py"), "built: compiled by warpcc\n(?s:.*)loaded: compiled by warpcc")
}
