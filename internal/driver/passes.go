package driver

import (
	"context"
	"slices"

	"warpcc/internal/compile/pass"
	"warpcc/internal/plan"
	"warpcc/plugin"
)

// otherHalf finds in this run the step that writes or reads a pass's module, or gives -1. So it does where the
// halves must run apart.
func otherHalf[Half plan.FrontEnd | plan.BackEnd](e *execution, module string) int {
	return slices.IndexFunc(e.steps.Steps, func(step plan.Step) bool {
		half, is := step.Action.(Half)
		return is && !plan.FrontEnd(half).KeepsModule && slices.Contains(slices.Concat(step.Inputs, step.Outputs), module)
	})
}

// frontEnd runs the back end too if that is wanted, which saves starting Clang and writing the module.
func (e *execution) frontEnd(ctx context.Context, p plan.Pass) (pass.Result, error) {
	if otherHalf[plan.BackEnd](e, p.Module) < 0 {
		return e.runPass(ctx, p, e.passes.FrontEnd)
	}
	if e.request.Driver.Keep {
		p.Job = slices.Concat(p.Job, plugin.Options{Save: p.Module}.Flags())
	}
	return e.runPass(ctx, p, func(ctx context.Context, p plan.Pass) (pass.Result, error) { return e.passes.Fused(ctx, p, e.kinOf(p)) })
}

func (e *execution) backEnd(ctx context.Context, p plan.Pass) (pass.Result, error) {
	front := otherHalf[plan.FrontEnd](e, p.Module)
	if front < 0 {
		return e.runPass(ctx, p, e.passes.BackEnd)
	}
	if rest := e.resultOf(front).Rest; rest != nil {
		return e.runPass(ctx, p, func(ctx context.Context, _ plan.Pass) (pass.Result, error) { return rest(ctx) })
	}
	return pass.Result{}, nil
}

func (e *execution) runPass(ctx context.Context, p plan.Pass, perform func(context.Context, plan.Pass) (pass.Result, error)) (pass.Result, error) {
	result, err := perform(ctx, p)
	if failure := failedWrite(p.Output, result.Messages); failure != nil {
		result.Messages, err = nil, failure
	} else {
		result.Messages, err = e.explainPass(ctx, p, result.Messages, err)
	}
	discardAfter(err, []string{p.Output})
	return result, err
}

// shareTime gives a back end's record its part of the process that its front end ran in. The caller holds the mutex.
func (e *execution) shareTime(back *record, step plan.Step) {
	action, isBackEnd := step.Action.(plan.BackEnd)
	if !isBackEnd {
		return
	}
	at := otherHalf[plan.FrontEnd](e, action.Module)
	if at < 0 || e.records[at].Rest != nil {
		return
	}
	front := &e.records[at]
	back.Reused, back.Pieces, front.Pieces = front.Reused, front.Pieces, pass.Share{}
	if !front.HandedOver.After(front.start) {
		return
	}
	whole := front.took
	front.took = min(front.HandedOver.Sub(front.start), whole)
	back.start, back.took = front.HandedOver, whole-front.took
	front.Reused = false
}
