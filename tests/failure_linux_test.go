package tests

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"warpcc/internal/sys/run"
)

// compileWithPtxas prepares a compile in dir, with a toolkit whose ptxas runs a shell command in
// place of assembling.
func compileWithPtxas(t *testing.T, dir, command string) (*exec.Cmd, *bytes.Buffer) {
	t.Helper()
	cuda, root := findToolchain(t).CUDA, t.TempDir()
	script := fmt.Sprintf("#!/bin/sh\ncase \"$*\" in *k.ptx*) %s;; esac\nexec %s \"$@\"\n", command, run.Quote(cuda.Ptxas))
	err := errors.Join(
		os.Mkdir(filepath.Join(root, "bin"), 0o777),
		os.WriteFile(filepath.Join(root, "bin", "ptxas"), []byte(script), 0o777),
		os.Symlink(cuda.LinkStubDir, filepath.Join(root, "bin", "crt")),
		os.Symlink(cuda.Fatbinary, filepath.Join(root, "bin", "fatbinary")),
		os.Symlink(cuda.Nvlink, filepath.Join(root, "bin", "nvlink")),
		os.Symlink(filepath.Dir(filepath.Dir(cuda.Libdevice)), filepath.Join(root, "nvvm")),
		os.Symlink(cuda.IncludeDir, filepath.Join(root, "include")),
		os.Symlink(cuda.LibraryDir, filepath.Join(root, "lib64")),
		os.WriteFile(filepath.Join(dir, "k.cu"), []byte("__global__ void k() {}\n"), 0o666))
	if err != nil {
		t.Fatal(err)
	}
	compile := exec.CommandContext(t.Context(), "warpcc", "-c", "k.cu", "-MD")
	printed := new(bytes.Buffer)
	compile.Dir, compile.Stderr = dir, printed
	compile.Env = append(os.Environ(), "WARPCC_CUDA="+root, "TMPDIR="+dir)
	return compile, printed
}

func wantOnlySource(t *testing.T, dir string) {
	t.Helper()
	if files, _ := filepath.Glob(filepath.Join(dir, "*")); len(files) != 1 {
		t.Errorf("files were left behind: %q", files)
	}
}

func TestCrashedToolIsNamed(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	compile, printed := compileWithPtxas(t, dir, "kill -SEGV $$")
	if err := compile.Run(); err == nil || !strings.HasPrefix(printed.String(), "warpcc: error: ptxas crashed (segmentation fault") {
		t.Errorf("got %v\n%s", err, printed)
	}
	wantOnlySource(t, dir)
}

func TestInterruptLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	dir, pipe := t.TempDir(), filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	compile, printed := compileWithPtxas(t, dir, "sleep 600 > "+run.Quote(pipe))
	if err := compile.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		_ = compile.Wait()
		// Should the tool never start, this wakes the reader below.
		if writer, err := os.OpenFile(pipe, os.O_WRONLY|syscall.O_NONBLOCK, 0); err == nil {
			_ = writer.Close()
		}
	}()
	// The pipe opens when the tool's child starts, and ends when it dies.
	child, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Close() }()
	_ = compile.Process.Signal(os.Interrupt)
	<-ended
	if status := compile.ProcessState.ExitCode(); status != 130 || printed.String() != "warpcc: interrupted\n" {
		t.Errorf("status %d\n%s", status, printed)
	}
	if _, err := new(bytes.Buffer).ReadFrom(child); err != nil {
		t.Error(err)
	}
	wantOnlySource(t, dir)
}

// startReadingSource starts a compile of standard input, and returns once it is reading.
func startReadingSource(t *testing.T, prefix ...string) (*exec.Cmd, io.Closer) {
	t.Helper()
	args := slices.Concat(prefix, []string{"warpcc", "-x", "c", "-c", "-"})
	compile := exec.CommandContext(t.Context(), args[0], args[1:]...)
	compile.Dir = t.TempDir()
	source, err := compile.StdinPipe()
	if err == nil {
		err = compile.Start()
	}
	if err == nil {
		_, err = source.Write(bytes.Repeat([]byte(" "), 2<<20)) // more than a pipe holds
	}
	if err != nil {
		t.Fatal(err)
	}
	return compile, source
}

func TestInterruptEndsTheWaitForStandardInput(t *testing.T) {
	t.Parallel()
	compile, _ := startReadingSource(t)
	_ = compile.Process.Signal(syscall.SIGTERM)
	if err := compile.Wait(); compile.ProcessState.ExitCode() != 130 {
		t.Error(err)
	}
}

func TestNohupOutlivesTheTerminal(t *testing.T) {
	t.Parallel()
	compile, source := startReadingSource(t, "nohup")
	if err := errors.Join(compile.Process.Signal(syscall.SIGHUP), source.Close(), compile.Wait()); err != nil {
		t.Error(err)
	}
}

// On a full disk ptxas reports success.
func TestCubinThatIsCutShortFails(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	cut := run.Quote(findToolchain(t).CUDA.Ptxas) + ` "$@"; for last; do :; done; exec truncate -s -8 "$last"`
	compile, printed := compileWithPtxas(t, dir, cut)
	if err := compile.Run(); err == nil || !strings.HasSuffix(printed.String(), "is cut short; is the disk full?\n") {
		t.Errorf("got %v\n%s", err, printed)
	}
	wantOnlySource(t, dir)
}
