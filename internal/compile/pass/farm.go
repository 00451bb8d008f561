package pass

import (
	"context"
	"errors"

	"warpcc/internal/compile/reads"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// farmedFrontEnd reports false if the front end has yet to run.
func (r Runner) farmedFrontEnd(ctx context.Context, p plan.Pass) (result Result, isDone bool, err error) {
	if r.Farm == nil || !p.IsReusable {
		return result, false, nil
	}
	command := p.Command()
	command.Env = r.Env
	outcome, isDone := r.Farm.FrontEnd(ctx, command, func(printed run.Output) bool { return r.canMend != nil && r.canMend(diag.Parse(textOf(printed))) })
	result.Messages = diag.Parse(textOf(outcome.Output))
	if !isDone || outcome.Err != nil {
		return result, isDone, outcome.Err
	}
	result, err = r.account(p, result, nil)
	if outcome.IsHit { // stamping its headers would take as long as another hit
		result.read = func() (reads.Sets, error) { return nil, errors.New("the farm has it") }
	}
	return result, true, err
}

// backEnd runs on the farm if it can.
func (r Runner) backEnd(ctx context.Context, p plan.Pass) (string, error) {
	command := plan.BackEnd{Pass: p}.Command()
	command.Env = r.Env
	if p.IsReusable && !p.IsHost() { // whose assembly may read files
		if printed, isDone := r.Farm.BackEnd(ctx, command); isDone {
			return textOf(printed), nil
		}
	}
	return r.clang(ctx, command)
}
