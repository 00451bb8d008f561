package devicelib

import (
	"bytes"
	"context"
	"fmt"
	"path/filepath"

	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// compiler makes and merges bitcode with the Clang driver alone: LLVM's other tools are often
// not installed.
type compiler struct {
	path   string
	triple target.DeviceTriple
}

func (c compiler) command() run.Command {
	return run.New(c.path, []string{"--no-default-config", "--target=" + string(c.triple), "-nogpulib", "-emit-llvm",
		"-Wno-unused-command-line-argument"}, backEndOf(c.triple).flags)
}

// compile starts the command for a source in C, C++ or OpenCL C.
func (c compiler) compile(source, libraryDir string) run.Command {
	// Not -ffreestanding: such code cannot be inlined into other code.
	command := c.command().With("-O3", "-fno-math-errno", "-nostdlibinc", "-fomit-frame-pointer", "-fno-ident",
		"-ffp-contract=off", "-I", libraryDir)
	switch filepath.Ext(source) {
	case ".cl":
		return command.With("-cl-std=CL3.0", "-Xclang", "-cl-ext=+cl_khr_fp16,+cl_khr_fp64,+__opencl_c_fp64", source)
	case ".c":
		return command.With(source)
	default:
		return command.With("-std=c++17", "-fno-exceptions", "-fno-rtti", source)
	}
}

// convert starts a command that reads IR and changes only its form.
func (c compiler) convert(input string) run.Command {
	return c.command().With("-Xclang", "-disable-llvm-passes", "-Wno-override-module", "-x", "ir", input)
}

// merge links modules into one. Of two weak definitions the earlier survives.
func (c compiler) merge(modules []string) run.Command {
	command := c.convert(modules[0])
	for _, module := range modules[1:] {
		command = command.With("-Xclang", "-mlink-bitcode-file", "-Xclang", module)
	}
	return command
}

// capture runs a command and puts what it complained of in the error.
func capture(ctx context.Context, command run.Command) (run.Output, error) {
	output, err := command.Capture(ctx)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%w:\n%s", err, bytes.TrimSpace(output.Stderr))
	}
	return output, err
}
