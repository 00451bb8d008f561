package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/paths"
)

// workspace is where a compile's intermediate files go.
type workspace struct {
	temp  string // the tools' TMPDIR too, so that nothing outlives a cancelled compile
	files string // temp, unless the files are kept
}

func newWorkspace(request options.Request) (workspace, error) {
	parent := os.TempDir()
	if request.Driver.TempBesideOut {
		parent = paths.Dir(cmp.Or(request.Output, paths.From(request.OutputDir, "object")))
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

// IsStdin reports whether an input's name stands for standard input.
func IsStdin(path string) bool {
	return slices.Contains([]string{"-", "/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"}, path)
}

// saveStreams turns inputs that can be read only once into files, since every pass has to read them.
func (w workspace) saveStreams(ctx context.Context, request options.Request, stdin io.Reader) (options.Request, error) {
	request.Inputs = slices.Clone(request.Inputs)
	for i, input := range request.Inputs {
		var (
			name = "stdin"
			fill func(io.Writer) error
		)
		if IsStdin(input.Path) {
			fill = func(file io.Writer) error {
				_, err := io.Copy(file, stdin)
				return err
			}
			request.Host.Flags = append(slices.Clip(request.Host.Flags), "-iquote.")
		} else if info, err := os.Stat(input.Path); err == nil && info.Mode().Type() == fs.ModeNamedPipe {
			name, fill = filepath.Base(input.Path), func(file io.Writer) error { return output.Append(file, input.Path) }
			request.Host.Flags = append(slices.Clip(request.Host.Flags), "-iquote"+filepath.Dir(input.Path))
		} else {
			continue
		}
		dir, err := os.MkdirTemp(w.temp, "input-")
		if err != nil {
			return request, err
		}
		request.Inputs[i].Path = filepath.Join(dir, name)
		if err := save(ctx, request.Inputs[i].Path, fill); err != nil {
			return request, err
		}
	}
	return request, nil
}

// save abandons the read at Ctrl-C, since one from a terminal cannot be cancelled.
func save(ctx context.Context, path string, fill func(io.Writer) error) error {
	saved := make(chan error, 1)
	go func() { saved <- output.Write(path, fill) }()
	select {
	case err := <-saved:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w workspace) env() []string { return []string{"TMPDIR=" + w.temp} }

func (w workspace) remove() { _ = os.RemoveAll(w.temp) }
