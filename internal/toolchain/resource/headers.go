package resource

import (
	"context"
	"io/fs"

	"warpcc/device"
)

// Headers returns the directory that holds device/include.
func Headers(ctx context.Context) (string, error) {
	tree, err := fs.Sub(device.Files(), "include")
	if err != nil {
		return "", err
	}
	return Unpack(ctx, "include", tree)
}
