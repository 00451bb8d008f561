package pass

import (
	"context"
	"errors"

	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// frontEnd compiles with precompiled headers where it can, and without them where they may be the
// reason for a failure.
func (r Runner) frontEnd(ctx context.Context, p plan.Pass) (Result, error) {
	headers := r.Headers.Prepare(ctx, p)
	if headers.Ready() {
		printed, err := r.clang(ctx, p.CommandWith(headers.Flags()))
		result := Result{Messages: headers.Messages(printed), Events: headers.Events}
		exit, ran := errors.AsType[*run.ExitError](err)
		switch {
		case headers.MayHaveLostPush(result.Messages):
		case err == nil:
			headers.Passed()
			return result, headers.CompleteDepfile()
		case !ran, exit.Status == 1 && (!headers.MayExplain(result.Messages) || r.canMend != nil && r.canMend(result.Messages)):
			return result, err
		}
	}
	printed, err := r.clang(ctx, p.Command())
	if err == nil {
		headers.Blame()
	}
	return Result{Messages: diag.Parse(printed), Events: headers.Events}, err
}
