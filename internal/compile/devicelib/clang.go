package devicelib

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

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

// assemble turns a textual module into the bitcode that Clang's linker wants, in a file named after stem.
func (c compiler) assemble(ctx context.Context, module, stem string) (string, error) {
	if err := os.WriteFile(stem+".ll", []byte(withoutWideCharSize(module)), 0o666); err != nil {
		return "", err
	}
	_, err := capture(ctx, c.convert(stem+".ll").With("-c", "-o", stem+".bc"))
	return stem + ".bc", err
}

// withoutWideCharSize lets one library serve every host. LLVM refuses to link modules that differ in
// that flag, and Windows has a narrower wchar_t.
func withoutWideCharSize(module string) string {
	flag := regexp.MustCompile(`(?m)^(!\d+) = !\{i32 1, !"wchar_size", i32 \d+\}$`).FindStringSubmatch(module)
	if flag == nil {
		return module
	}
	const opening = "!llvm.module.flags = !{"
	before, rest, _ := strings.Cut(module, "\n"+opening)
	list, after, _ := strings.Cut(rest, "}")
	others := slices.DeleteFunc(strings.Split(list, ", "), func(node string) bool { return node == flag[1] })
	return before + "\n" + opening + strings.Join(others, ", ") + "}" + after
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
