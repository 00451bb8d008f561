package driver

import (
	"context"

	"warpcc/internal/options"
	"warpcc/internal/plan"
)

// EditorCommand gives the command with which Clang's tools read one of a request's sources.
func (d Driver) EditorCommand(ctx context.Context, request options.Request, source options.Input) ([]string, error) {
	request.Inputs, request.Device.Libraries = nil, nil // so that neither the plugin nor a library is built
	setting, err := d.gather(ctx, request)
	if err != nil {
		return nil, err
	}
	return plan.EditorCommand(request, setting, source), nil
}
