package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"warpcc/internal/integrate/compare"
	"warpcc/internal/integrate/compdb"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/paths"
)

type compareOptions struct {
	nvcc, only string
	jobs       int
	json       bool
}

func (a *app) compareCommand() *cobra.Command {
	var o compareOptions
	command := &cobra.Command{
		Use:   "compare [FILE | DIRECTORY]",
		Short: "Compile a project's CUDA files with warpcc and with nvcc, and compare",
		Long: "Compile each CUDA file of a " + databaseName + " with both compilers, into a temporary directory. Show which files fail,\n" +
			"the time of each compiler, and the kernels that need more registers or spill more with warpcc.",
		Example: "  warpcc compare build\n  warpcc compare build --only attention --nvcc /usr/local/cuda/bin/nvcc --json",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			return a.compare(command.Context(), inDatabaseDirectory(append(args, ".")[0]), o)
		},
	}
	flags := command.Flags()
	flags.StringVar(&o.nvcc, "nvcc", "nvcc", "the real nvcc, as a `path` or a name on PATH")
	flags.StringVar(&o.only, "only", "", "compile only the files whose paths match this regular `expression`")
	flags.IntVarP(&o.jobs, "jobs", "j", max(1, runtime.GOMAXPROCS(0)/2), "how many files to compile at once") // a compile has two passes
	flags.BoolVar(&o.json, "json", false, "print JSON, not a table")
	return command
}

func (a *app) compare(ctx context.Context, path string, o compareOptions) error {
	if o.jobs < 1 {
		return errors.New("--jobs needs a number from 1 up")
	}
	jobs, unread, err := a.jobsToCompare(path, o.only)
	if err != nil {
		return err
	}
	runner := compare.Runner{Jobs: o.jobs}
	if runner.Nvcc, err = a.findRealNvcc(ctx, o.nvcc); err != nil {
		return fmt.Errorf("%w; name the real nvcc with --nvcc", err)
	}
	if runner.Warpcc, err = os.Executable(); err != nil {
		return err
	}
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	if runner.TempDir, err = os.MkdirTemp(paths.From(here, os.TempDir()), "warpcc-compare-"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(runner.TempDir) }()
	fmt.Fprintf(a.stderr, "[0/%d] comparing with %s\n", len(jobs), diag.Printable(runner.Nvcc))
	runner.Progress = func(done int, file compare.File) {
		fmt.Fprintf(a.stderr, "[%d/%d] %s: warpcc %s, nvcc %s\n", done, len(jobs), file.Name(here), file.Warpcc, file.Nvcc)
	}
	report, err := runner.Run(ctx, jobs)
	if err != nil {
		return err
	}
	switch err := a.printComparison(report, here, o.json); {
	case err != nil:
		return err
	case report.Refused() > 0:
		return fmt.Errorf("only nvcc builds %d of the files", report.Refused())
	case report.Built() == 0:
		return errors.New("neither compiler builds any of the files")
	case unread > 0:
		return fmt.Errorf("%d of the commands could not be read", unread)
	}
	return nil
}

// jobsToCompare warns of the entries that it cannot read, and counts them.
func (a *app) jobsToCompare(path, only string) (jobs []compare.Job, unread int, err error) {
	pattern, err := regexp.Compile(only)
	if err != nil {
		return nil, 0, fmt.Errorf("--only: %w", err)
	}
	text, dir, err := readDatabase(path)
	if err != nil {
		return nil, 0, err
	}
	compiles, failures, err := compdb.Compiles(text, dir)
	if err != nil {
		return nil, 0, fmt.Errorf("cannot use %s: %w", path, err)
	}
	for _, compile := range compiles {
		more, err := compare.JobsOf(compile)
		if jobs = append(jobs, more...); err != nil && pattern.MatchString(paths.From(compile.Directory, compile.File)) {
			failures = append(failures, fmt.Errorf("%s: %w", compile.File, err))
		}
	}
	for _, failure := range failures {
		a.driver().Warn(diag.Printable(failure.Error()) + "; it is left out")
	}
	if len(jobs) == 0 {
		return nil, 0, fmt.Errorf("%s has no command in which nvcc or warpcc compiles a CUDA file", path)
	}
	if jobs = slices.DeleteFunc(jobs, func(job compare.Job) bool { return !pattern.MatchString(job.File) }); len(jobs) == 0 {
		return nil, 0, fmt.Errorf("--only: no CUDA file's path matches %q", only)
	}
	return jobs, len(failures), nil
}

func (a *app) printComparison(report compare.Report, dir string, asJSON bool) error {
	if !asJSON {
		_, err := io.WriteString(a.stdout, report.Table(dir))
		return err
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	return encoder.Encode(report)
}
