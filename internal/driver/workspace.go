package driver

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"warpcc/internal/options"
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

func (w workspace) env() []string { return []string{"TMPDIR=" + w.temp} }

func (w workspace) remove() { _ = os.RemoveAll(w.temp) }
