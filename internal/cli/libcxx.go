package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"warpcc/internal/integrate/dropin"
	"warpcc/internal/options"
	"warpcc/internal/report/diag"
	"warpcc/internal/report/foreign"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
	"warpcc/internal/toolchain/resource"
)

// libcxxCommand is what the C++ compiler of a libc++ build goes through, so that a link which CMake or
// make runs is explained as warpcc's own are.
func (a *app) libcxxCommand() *cobra.Command {
	return &cobra.Command{
		Use:                resource.LibcxxCommand + " CLANG [ARGUMENT...]",
		Hidden:             true,
		DisableFlagParsing: true,
		Args:               cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			var printed bytes.Buffer
			compiler := a.driver()
			compiler.Stderr = io.MultiWriter(a.stderr, &printed)
			clang := run.New(args[0], args[1:])
			if compiler.Terminal {
				clang = run.New(args[0], []string{"-fcolor-diagnostics"}, args[1:])
			}
			err := compiler.Execute(command.Context(), clang)
			if err != nil {
				diag.NewPrinter(a.stderr, compiler.Terminal).Print(foreign.Explain(args[1:], printed.String(), options.Libcxx))
			}
			return err
		},
	}
}

func addStdlibFlag(command *cobra.Command) *cobra.Command {
	command.Flags().String("stdlib", "", "with libc++, also set the C and C++ compilers, so that the whole build is LLVM's")
	return command
}

// libraryEnvironment makes a build's CUDA, C++ and links all use the library that --stdlib names.
func (a *app) libraryEnvironment(ctx context.Context, command *cobra.Command) ([]dropin.Variable, error) {
	name, err := command.Flags().GetString("stdlib")
	switch library := options.Stdlib(name); {
	case err != nil || library == options.StdlibDefault || library == options.Libstdcxx:
		return nil, err
	case library != options.Libcxx:
		return nil, fmt.Errorf("--stdlib takes libstdc++ or libc++ here, not %q", name)
	}
	host, err := toolchain.FindHost(ctx, a.cache, toolchain.Wish{HostCompiler: os.Getenv("NVCC_CCBIN"), Stdlib: options.Libcxx})
	if err != nil {
		return nil, err
	}
	if host, err = resource.LibcxxCompilers(ctx, host); err != nil {
		return nil, err
	}
	withFlag := func(variable string) dropin.Variable {
		return dropin.Variable{Name: variable, Value: strings.TrimSpace(os.Getenv(variable) + " --stdlib=libc++")}
	}
	// CMake keeps CUDAFLAGS in the build tree, for builds that run outside this environment.
	return []dropin.Variable{{Name: "CC", Value: host.CC[0]}, {Name: "CXX", Value: host.CXX[0]},
		withFlag("NVCC_PREPEND_FLAGS"), withFlag("CUDAFLAGS")}, nil
}
