package reapi

import (
	"context"
	"maps"
	"slices"

	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"warpcc/internal/remote/wire"
)

// addKey makes the action that stands for a key in the action cache. It is never run, so it has no platform.
func (b blobs) addKey(key string) (*re.Digest, error) {
	return b.addAction(wire.Action{Args: []string{"warpcc", key}}, nil, nil)
}

func (c *call) lookup(ctx context.Context, key string) (*wire.Result, error) {
	action, err := blobs{}.addKey(key)
	if err != nil {
		return nil, err
	}
	return c.cached(c.withHeaders(ctx, action.Hash), action, func(string) bool { return true })
}

// cached gives nil for a miss.
func (c *call) cached(ctx context.Context, action *re.Digest, isWanted func(name string) bool) (*wire.Result, error) {
	request := &re.GetActionResultRequest{InstanceName: c.instance, DigestFunction: hashing, ActionDigest: action, InlineStderr: true}
	found, err := unary(ctx, c.client, re.NewActionCacheClient(c.connection).GetActionResult, request)
	if status.Code(err) == codes.NotFound {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	result, err := c.fetch(ctx, found, isWanted)
	if err == nil {
		result.WasCached = true
	}
	return result, err
}

// store sends the action and every blob before the result that names them, as the API demands.
func (c *call) store(ctx context.Context, key string, result wire.Result) error {
	if !c.offers.Stores {
		return status.Error(codes.PermissionDenied, "results may not be stored")
	}
	all := blobs{}
	action, err := all.addKey(key)
	if err != nil {
		return err
	}
	stored := &re.ActionResult{ExitCode: int32(result.Status), StdoutDigest: all.add(result.Stdout), StderrDigest: all.add(result.Stderr)}
	for _, name := range slices.Sorted(maps.Keys(result.Files)) {
		stored.OutputFiles = append(stored.OutputFiles, &re.OutputFile{Path: name, Digest: all.add(result.Files[name])})
	}
	ctx = c.withHeaders(ctx, action.Hash)
	if err := c.upload(ctx, all); err != nil {
		return err
	}
	request := &re.UpdateActionResultRequest{InstanceName: c.instance, DigestFunction: hashing, ActionDigest: action, ActionResult: stored}
	_, err = unary(ctx, c.client, re.NewActionCacheClient(c.connection).UpdateActionResult, request)
	return err
}
