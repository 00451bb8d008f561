// Command ptxrun runs a CUDA program on the executor, whichever compiler built it.
//
//	go run ./tests/executor/cmd/ptxrun [-seed N] [-steps N] PROGRAM [ARGUMENT...]
//
// The status is the program's, or 1 for a kernel's fault, or 77 if the executor lacks something.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/dirs"
	"warpcc/internal/toolchain"
	"warpcc/tests/executor"
	"warpcc/tests/executor/machine"
)

const skipped = 77

func main() {
	program := executor.Program{Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr}
	flag.Uint64Var(&program.Seed, "seed", 0, "chooses the order of warps, and the junk in new memory")
	flag.Uint64Var(&program.StepLimit, "steps", machine.DefaultStepLimit, "the instructions that one launch may take")
	flag.Parse()
	if program.Args = flag.Args(); len(program.Args) == 0 {
		fmt.Fprintln(os.Stderr, "usage: ptxrun [OPTION...] PROGRAM [ARGUMENT...]")
		flag.PrintDefaults()
		os.Exit(2)
	}
	err := execute(context.Background(), program)
	if err == nil {
		return
	}
	fmt.Fprintln(os.Stderr, "ptxrun:", err)
	if _, lacking := errors.AsType[*executor.UnsupportedError](err); lacking {
		os.Exit(skipped)
	}
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.ExitCode() > 0 {
		os.Exit(exit.ExitCode())
	}
	os.Exit(1)
}

func execute(ctx context.Context, program executor.Program) error {
	dir, err := dirs.Cache()
	if err != nil {
		return err
	}
	tools, err := toolchain.Find(ctx, cache.Open(dir, cache.DefaultLimit), toolchain.Wish{})
	if err != nil {
		return err
	}
	gpu, err := executor.New(ctx, tools, filepath.Join(dir, "executor"))
	if err != nil {
		return err
	}
	return gpu.Run(ctx, program)
}
