package driver

import (
	"context"
	"os"

	"warpcc/internal/integrate/dropin"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

// EchoSettings prints the lines with which -v and --dryrun begin.
func (d Driver) EchoSettings(ctx context.Context, cuda toolchain.CUDA, codes []target.Code) error {
	root, err := dropin.MakeRoot(ctx, cuda)
	if err != nil {
		return err
	}
	for _, line := range root.Settings(cuda, codes, os.Getenv("PATH")) {
		d.echo(line)
	}
	return nil
}
