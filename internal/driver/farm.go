package driver

import (
	"context"

	"warpcc/internal/plan"
	"warpcc/internal/remote"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// joinFarm gives the pool for the plan's steps. With a farm, only processes on this machine take its slots.
func (e *execution) joinFarm(ctx context.Context) (context.Context, run.Pool) {
	if !e.StaysLocal && !e.request.Driver.NoCache {
		e.passes.Farm = remote.Open(e.Cache, e.passes.Headers.Toolchain, e.tempDir, func(warning string) {
			e.mutex.Lock()
			defer e.mutex.Unlock()
			e.Warn(diag.Printable(warning))
		})
	}
	if e.passes.Farm == nil {
		return run.SharingProcessors(ctx, e.Cache.Locks), e.pool()
	}
	return e.pool().ForProcesses(ctx, e.Cache.Locks())
}

type assemblyKey struct{}

// assembling lets the context's tool, which is ptxas, run on the farm.
func assembling(ctx context.Context, action plan.Assemble) context.Context {
	return context.WithValue(ctx, assemblyKey{}, action)
}

func (e *execution) capture(ctx context.Context, command run.Command) (run.Output, error) {
	if action, _ := ctx.Value(assemblyKey{}).(plan.Assemble); action.IsReusable {
		if printed, isDone := e.passes.Farm.Assemble(ctx, command, action.PTX, action.Cubin); isDone {
			return printed, nil
		}
	}
	return command.Capture(ctx)
}
