// Package driver carries out a request: it gathers what the plan needs, runs the steps and cleans up.
package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
)

// ErrReported says that the compile failed and the messages already tell why.
var ErrReported = errors.New("the compile failed")

// ProgramStatus is the exit status of a user's program that failed.
type ProgramStatus int //nolint:errname // it reports a status, not a fault of warpcc

func (s ProgramStatus) Error() string {
	return fmt.Sprintf("the program exited with status %d", int(s))
}

// Driver compiles on behalf of one user.
type Driver struct {
	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Terminal       bool // whether Stderr shows colour
	Cache          cache.Store

	// Revise, if set, gives the plan to carry out in place of the whole one.
	Revise func(plan.Setting, plan.Plan) (plan.Plan, error)
}

// Compile does all that a request asks for.
func (d Driver) Compile(ctx context.Context, request options.Request) error {
	if request.Driver.NoCache {
		d.Cache = cache.Store{}
	}
	setting, err := d.gather(ctx, request)
	if err == nil && setting.OpenCLTools.Triple == "" {
		setting.Overrides, err = d.gatherOverrides(ctx, request, setting)
	}
	if err != nil {
		return err
	}
	if query, ok := hostQuery(request, setting.Toolchain.Host); ok {
		return d.Execute(ctx, query)
	}
	if (request.Driver.Verbose || request.Driver.DryRun) && setting.OpenCLTools.Triple == "" {
		if err := d.EchoSettings(ctx, setting.Toolchain.CUDA, setting.Codes); err != nil {
			return err
		}
	}
	work, err := newWorkspace(request)
	if err != nil {
		return err
	}
	defer work.remove()
	setting.WorkDir = work.files
	if request, err = work.saveStreams(ctx, request, d.Stdin); err != nil {
		return err
	}
	steps, err := plan.Build(request, setting)
	if err == nil && d.Revise != nil {
		steps, err = d.Revise(setting, steps)
	}
	if err != nil {
		return err
	}
	d.Warn(steps.Warnings...)
	if request.Driver.Clean {
		clean(steps)
		return nil
	}
	if request.Driver.DryRun {
		for _, step := range steps.Steps {
			d.echo(step.Action.String())
		}
		return nil
	}
	if err := checkFiles(request, steps); err != nil {
		return err
	}
	return d.newExecution(request, setting, work).run(ctx, steps)
}

// Warn prints a warning about the command line.
func (d Driver) Warn(warnings ...string) {
	for _, warning := range warnings {
		_, _ = fmt.Fprintln(d.Stderr, "warpcc: warning:", warning)
	}
}

// echo prints a line of -v or --dryrun, with the prefix that build tools look for.
func (d Driver) echo(line string) { _, _ = fmt.Fprintln(d.Stderr, "#$", line) }

// clean removes the files that the plan would write.
func clean(steps plan.Plan) {
	for _, step := range steps.Steps {
		for _, file := range step.Outputs {
			output.Discard(file)
		}
	}
}

// checkFiles finds what would otherwise fail late, or once in each pass, or destroy an input.
func checkFiles(request options.Request, steps plan.Plan) error {
	var inputs []os.FileInfo
	for _, input := range request.Inputs {
		info, err := os.Stat(input.Path)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", input.Path, errors.Unwrap(err))
		}
		if info.IsDir() {
			return fmt.Errorf("cannot read %s: it is a directory", input.Path)
		}
		inputs = append(inputs, info)
	}
	for _, step := range steps.Steps {
		for _, file := range step.Outputs {
			if err := checkOutput(file, inputs); err != nil {
				return err
			}
		}
	}
	return nil
}

func checkOutput(path string, inputs []os.FileInfo) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil //nolint:nilerr // a new file
	case info.IsDir():
		return fmt.Errorf("cannot write %s: it is a directory", path)
	case info.Mode().IsRegular() && slices.ContainsFunc(inputs, func(input os.FileInfo) bool { return os.SameFile(input, info) }):
		return fmt.Errorf("cannot write %s: it is also an input", path)
	}
	return nil
}
