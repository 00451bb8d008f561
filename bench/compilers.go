package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

// bench holds the three compilers, each set to make an optimised object for sm_90.
type bench struct {
	settings
	dir                 string
	nvcc, clang, warpcc run.Command
}

func newBench(ctx context.Context, dir string, s settings) (*bench, error) {
	tools, err := toolchain.Find(ctx, cache.Store{}, toolchain.Wish{})
	if err != nil {
		return nil, err
	}
	warpcc := filepath.Join(dir, "warpcc")
	build := run.Command{Args: []string{"go", "build", "-o", warpcc, "./cmd/warpcc"}, Env: []string{"CGO_ENABLED=0"}}
	if err := build.Stream(ctx, os.Stderr, os.Stderr); err != nil {
		return nil, err
	}
	root, flags := filepath.Join(dir, "cuda"), []string{"-c", "-O3", "-std=c++17"}
	b := &bench{
		settings: s,
		dir:      dir,
		nvcc:     run.New(s.nvcc, flags).With("-arch=sm_90"),
		warpcc:   run.New(warpcc, flags).With("-arch=sm_90"),
		clang: run.New(tools.Clang.Path, flags, tools.Host.ClangFlags).With("--no-default-config", "--offload-arch=sm_90",
			"--cuda-path="+root, "-Wno-unknown-cuda-version", "-isystem", filepath.Join(root, "include", "cccl")),
	}
	// Under "make bench", make's jobserver would keep warpcc's passes from running side by side.
	b.warpcc.Env = []string{"WARPCC_CACHE=" + b.cacheDir(), "MAKEFLAGS=", "WARPCC_FALLBACK="}
	// The plugin is built once for a toolchain, by setup, and is not part of a compile.
	_, err = measure(ctx, b.warpcc.With("bench/testdata/bare.cu", "-o", os.DevNull))
	return b, errors.Join(err, linkToolkit(root, tools.CUDA))
}

// linkToolkit lays the toolkit out as NVIDIA does, since Clang knows no conda prefix.
func linkToolkit(root string, cuda toolchain.CUDA) error {
	return errors.Join(os.Mkdir(root, 0o777),
		os.Symlink(filepath.Dir(cuda.Ptxas), filepath.Join(root, "bin")),
		os.Symlink(filepath.Dir(filepath.Dir(cuda.Libdevice)), filepath.Join(root, "nvvm")),
		os.Symlink(cuda.IncludeDir, filepath.Join(root, "include")),
		os.Symlink(cuda.LibraryDir, filepath.Join(root, "lib64")))
}

func (b *bench) cacheDir() string { return filepath.Join(b.dir, "cache") }

// editor compiles a source that is different each time.
type editor struct {
	path, text string
	edits      int
}

func (e *editor) compile(ctx context.Context, compiler run.Command, flags ...string) (sample, error) {
	e.edits++
	text := fmt.Appendf(nil, "%s__global__ void edited(int *x) { *x = %d; }\n", e.text, e.edits)
	if err := os.WriteFile(e.path, text, 0o666); err != nil {
		return sample{}, err
	}
	return measure(ctx, compiler.With(slices.Concat(flags, []string{e.path, "-o", e.path + ".o"})...))
}
