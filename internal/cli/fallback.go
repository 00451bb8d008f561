package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"

	"warpcc/internal/driver"
	"warpcc/internal/integrate/dropin"
	"warpcc/internal/options"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

// compileOrFallBack is compile for a user's own command, which WARPCC_FALLBACK may hand to nvcc. The user
// sees the output of one compiler only.
func (a *app) compileOrFallBack(ctx context.Context, args []string) error {
	name := os.Getenv(dropin.FallbackVariable)
	if name == "" {
		return a.compile(ctx, args)
	}
	var consumed bytes.Buffer
	held := &heldOutput{stdout: a.stdout, stderr: a.stderr}
	attempt := &app{stdin: io.TeeReader(a.stdin, &consumed), stdout: heldStream{held, false}, stderr: heldStream{held, true}, cache: a.cache, held: held}
	err := attempt.compile(ctx, args)
	// Once the user's program has started the output is released, and no failure is warpcc's.
	if _, refused := errors.AsType[driver.RefusalError](err); !refused && !errors.As(err, new(commandLineError)) || held.released || ctx.Err() != nil {
		held.release()
		return cmp.Or(err, held.err)
	}
	nvcc, files, obstacle := a.nvccCommand(ctx, name, args)
	if obstacle != nil || len(files) == 0 {
		held.release()
		if obstacle != nil && ctx.Err() == nil {
			a.driver().Warn(dropin.FallbackVariable + " is not used: " + diag.Printable(obstacle.Error()))
		}
		return err
	}
	fmt.Fprintf(a.stderr, "warpcc: note: %s hands %s to %s, because: %s\n", dropin.FallbackVariable,
		diag.Printable(summarize(files)), diag.Printable(nvcc.Args[0]), diag.FirstError(held.messages()+"warpcc: error: "+err.Error()))
	return a.runNvcc(ctx, nvcc, consumed.Bytes())
}

// commandLineError says that warpcc does not take a command line.
type commandLineError struct{ error }

func (e commandLineError) Unwrap() error { return e.error }

// nvccCommand gives no files if there is nothing to hand over. CMake learns the toolkit from a command that
// is meant to fail, and must hear warpcc.
func (a *app) nvccCommand(ctx context.Context, name string, args []string) (nvcc run.Command, files []string, obstacle error) {
	whole, err := options.ReadLine(args, "", os.Getenv)
	files = slices.DeleteFunc(whole.Inputs(), func(file string) bool {
		_, missing := os.Stat(file)
		return missing != nil && file != "-"
	})
	if err != nil || len(files) == 0 {
		return nvcc, nil, nil
	}
	line, own := whole.ForNvcc()
	if own != "" {
		return nvcc, nil, fmt.Errorf("nvcc has no option %s", own)
	}
	if at := slices.IndexFunc(files, isDrainedPipe); at >= 0 {
		return nvcc, nil, fmt.Errorf("%s can be read only once", files[at])
	}
	program, err := a.findRealNvcc(ctx, name)
	if len(line.Words()) == len(whole.Words()) { // options files stay, since their words may not fit a command line
		return run.Command{Args: append([]string{program}, args...), Env: []string{dropin.NoFallback}}, files, err
	}
	return run.Command{Args: append([]string{program}, line.Words()...), Env: append(line.Env(), dropin.NoFallback)}, files, err
}

func isDrainedPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().Type() == fs.ModeNamedPipe && !driver.IsStdin(path)
}

func (a *app) findRealNvcc(ctx context.Context, name string) (string, error) {
	cuda, _ := toolchain.FindCUDA(ctx, a.cache) // PATH may do without it
	return dropin.FindRealNvcc(ctx, name, cuda.BinDir())
}

func summarize(files []string) string {
	const named = 3
	if len(files) > named {
		return fmt.Sprintf("%s and %d more", strings.Join(files[:named], ", "), len(files)-named)
	}
	return strings.Join(files, ", ")
}

// runNvcc gives back the source that warpcc took from standard input. It comes as a file, since each of
// nvcc's passes opens /dev/stdin again.
func (a *app) runNvcc(ctx context.Context, nvcc run.Command, source []byte) error {
	stdin := a.stdin
	if len(source) > 0 {
		file, err := os.CreateTemp("", "warpcc-stdin-")
		if err != nil {
			return err
		}
		defer func() { _, _ = file.Close(), os.Remove(file.Name()) }()
		if _, err := file.WriteAt(source, 0); err != nil {
			return err
		}
		stdin = file
	}
	err := nvcc.AttachTo(ctx, stdin, a.stdout, a.stderr)
	if exit, ran := errors.AsType[*run.ExitError](err); ran && exit.Signal == "" {
		return driver.ProgramStatus(exit.Status)
	}
	return err
}
