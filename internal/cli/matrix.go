package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"warpcc/internal/integrate/matrix"
	"warpcc/internal/options"
	"warpcc/internal/toolchain"
)

type matrixOptions struct {
	wanted, json, alone bool
	only                string
}

// withMatrix gives the doctor its --matrix.
func (a *app) withMatrix(doctor *cobra.Command) *cobra.Command {
	var o matrixOptions
	flags := doctor.Flags()
	flags.BoolVar(&o.wanted, "matrix", false, "check each C++ library's headers and kernels; options after -- go to the compiler")
	flags.BoolVar(&o.json, "json", false, "with --matrix: print JSON, not a table")
	flags.BoolVar(&o.alone, "alone", false, "with --matrix: also compile each header on its own, which takes much longer")
	flags.StringVar(&o.only, "only", "", "with --matrix: run only the checks whose names match this regular `expression`")
	doctor.Example = "  warpcc doctor --matrix\n  warpcc doctor --matrix --only kernels -- -ccbin g++-16"
	doctor.Args = cobra.ArbitraryArgs
	checkup := doctor.RunE
	doctor.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case o.wanted:
			return a.matrix(command.Context(), o, args)
		case len(args) > 0 || o != (matrixOptions{}):
			return errors.New("doctor takes arguments, --json, --alone and --only with --matrix only")
		}
		return checkup(command, args)
	}
	return doctor
}

func (a *app) matrix(ctx context.Context, o matrixOptions, flags []string) error {
	checks, err := chooseChecks(o)
	if err != nil {
		return err
	}
	request, _, err := options.Parse(slices.Concat(flags, []string{"check.cu"}), os.Getenv)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "warpcc-matrix-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	var report matrix.Report
	for _, library := range chooseLibraries(request.Host) {
		wish := toolchain.WishOf(request.Host)
		wish.Stdlib = library
		tools, err := toolchain.Find(ctx, a.cache, wish)
		if err != nil {
			report.Absent = append(report.Absent, matrix.Absent{Library: string(library), Reason: err.Error()})
			continue
		}
		column, err := a.checkLibrary(ctx, tools, library, flags, checks, dir)
		if err != nil {
			return err
		}
		report.Clang, report.CUDA = tools.Clang.Version.String(), tools.CUDA.Version.String()
		report.Libraries = append(report.Libraries, column)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if len(report.Libraries) == 0 {
		return errors.New(report.Absent[0].Reason)
	}
	return a.printMatrix(report, o.json)
}

func chooseChecks(o matrixOptions) ([]matrix.Check, error) {
	pattern, err := regexp.Compile(o.only)
	if err != nil {
		return nil, fmt.Errorf("--only: %w", err)
	}
	checks := slices.DeleteFunc(matrix.Checks(o.alone), func(check matrix.Check) bool { return !pattern.MatchString(check.Name) })
	if len(checks) == 0 {
		return nil, fmt.Errorf("--only: no check's name matches %q", o.only)
	}
	return checks, nil
}

// chooseLibraries gives the library that the options imply, or all of them.
func chooseLibraries(host options.Host) []options.Stdlib {
	if host.Stdlib != options.StdlibDefault || host.Compiler != "" || host.Triple != "" {
		return []options.Stdlib{cmp.Or(host.Stdlib, options.Libstdcxx)}
	}
	return []options.Stdlib{options.Libstdcxx, options.Libcxx, options.MSVC}
}

func (a *app) checkLibrary(ctx context.Context, tools toolchain.Toolchain, stdlib options.Stdlib, flags []string,
	checks []matrix.Check, dir string,
) (column matrix.Column, err error) {
	gpus := tools.CUDA.NativeGPUs(ctx)
	library := matrix.Library{Flags: slices.Concat([]string{"--stdlib=" + string(stdlib)}, flags), CanLink: stdlib != options.MSVC}
	if len(gpus) > 0 {
		library.Flags = slices.Insert(library.Flags, 0, "-arch="+gpus[0].Real())
	}
	var (
		mutex sync.Mutex
		done  int
	)
	runner := matrix.Runner{
		Compile: a.compileQuietly,
		Dir:     dir,
		HasGPU:  len(gpus) > 0,
		Jobs:    max(1, runtime.GOMAXPROCS(0)/2), // a compile has two passes
		Progress: func(result matrix.Result) {
			mutex.Lock()
			defer mutex.Unlock()
			done++
			fmt.Fprintf(a.stderr, "%s [%d/%d] %s: %s in %.1f s\n", column.Library, done, len(checks), result.Check, result.Outcome, result.Seconds)
		},
	}
	if column.Library, err = runner.Identify(ctx, library); err != nil {
		return column, err
	}
	column.Results, err = runner.Run(ctx, library, checks)
	return column, err
}

func (a *app) compileQuietly(ctx context.Context, args []string) (string, error) {
	var printed bytes.Buffer
	quiet := *a
	quiet.stdout, quiet.stderr = &printed, &printed
	err := quiet.compile(ctx, args)
	return printed.String(), err
}

func (a *app) printMatrix(report matrix.Report, asJSON bool) (err error) {
	if asJSON {
		encoder := json.NewEncoder(a.stdout)
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	} else {
		err = report.WriteTable(a.stdout)
	}
	if err == nil && report.HasFailure() {
		return errors.New("some checks failed")
	}
	return err
}
