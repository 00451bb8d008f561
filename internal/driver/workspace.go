package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/output"
)

// workspace is where a compile's intermediate files go.
type workspace struct {
	temp  string // the tools' TMPDIR too, so that nothing outlives a cancelled compile
	files string // temp, unless the files are kept
}

func newWorkspace(request options.Request) (workspace, error) {
	parent := os.TempDir()
	if request.Driver.TempBesideOut {
		parent = filepath.Join(request.OutputDir, filepath.Dir(request.Output))
	}
	temp, err := os.MkdirTemp(parent, "warpcc-")
	if err != nil {
		return workspace{}, fmt.Errorf("cannot make a temporary directory in %s: %w", parent, errors.Unwrap(err))
	}
	if request.Driver.Keep {
		return workspace{temp: temp, files: cmp.Or(request.Driver.KeepDir, ".")}, nil
	}
	return workspace{temp: temp, files: temp}, nil
}

// saveStandardInput turns the input "-" into a file, since every pass has to read it.
func (w workspace) saveStandardInput(ctx context.Context, request options.Request, stdin io.Reader) (options.Request, error) {
	at := slices.IndexFunc(request.Inputs, func(input options.Input) bool { return input.Path == "-" })
	if at < 0 {
		return request, nil
	}
	path := filepath.Join(w.temp, "stdin")
	request.Inputs = slices.Clone(request.Inputs)
	request.Inputs[at].Path = path
	request.Host.Flags = append(slices.Clip(request.Host.Flags), "-iquote.")
	// A read from a terminal cannot be cancelled, so Ctrl-C abandons it.
	saved := make(chan error, 1)
	go func() {
		saved <- output.Write(path, func(file io.Writer) error {
			_, err := io.Copy(file, stdin)
			return err
		})
	}()
	select {
	case err := <-saved:
		return request, err
	case <-ctx.Done():
		return request, ctx.Err()
	}
}

func (w workspace) env() []string { return []string{"TMPDIR=" + w.temp} }

func (w workspace) remove() { _ = os.RemoveAll(w.temp) }
