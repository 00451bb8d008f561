package pass

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"warpcc/internal/compile/devicelib"
	"warpcc/internal/compile/lower"
	"warpcc/internal/format/ir"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// compile runs a pass. Where a GPU's front end stops at its IR, that goes on through internal/compile/lower
// and Clang's back end.
func (r Runner) compile(ctx context.Context, p plan.Pass) (Result, error) {
	module, result, err := r.frontEndIR(ctx, p)
	if module == nil {
		return result, err
	}
	outcome := lower.Run(module, p.Lowering.Options)
	if outcome.Unfinished {
		if module, err = r.optimize(ctx, p, module); err != nil {
			return result, err
		}
		outcome.Finish(module)
	}
	messages := r.describe(ctx, p, module, outcome.Findings)
	result.Messages = append(result.Messages, messages...)
	if slices.ContainsFunc(messages, diag.Message.IsError) {
		return result, &run.ExitError{Tool: "lowering", Status: 1}
	}
	if err := os.WriteFile(p.Lowering.Lowered, module.Bytes(), 0o666); err != nil {
		return result, err
	}
	libraries, err := r.libraries(ctx, p, outcome)
	if err != nil {
		return result, err
	}
	printed, err := r.clang(ctx, p.BackEnd(libraries...))
	result.Messages = append(result.Messages, diag.Parse(printed)...)
	return result, err
}

// frontEndIR runs Clang over the source. There is no module if that failed, or has written the output.
func (r Runner) frontEndIR(ctx context.Context, p plan.Pass) (*ir.Module, Result, error) {
	file := p.Lowering.IR
	if file != "" {
		_ = os.Remove(file) // --keep may have left one
	}
	result, err := r.frontEnd(ctx, p)
	if err != nil || file == "" {
		explainStorageOnly(p, result.Messages)
		return nil, result, err
	}
	if p.Lowering.Always {
		file = p.Output
	}
	text, err := os.ReadFile(file)
	if errors.Is(err, fs.ErrNotExist) && !p.Lowering.Always {
		return nil, result, nil
	} else if err != nil {
		return nil, result, err
	}
	module, err := ir.Parse(string(text))
	return module, result, err
}

// optimize runs the back end only as far as its optimised IR.
func (r Runner) optimize(ctx context.Context, p plan.Pass, module *ir.Module) (*ir.Module, error) {
	if err := os.WriteFile(p.Lowering.Lowered, module.Bytes(), 0o666); err != nil {
		return nil, err
	}
	var overrides []string
	if p.Library != "" {
		overrides = append(overrides, p.Library)
	}
	p.Lowering.StopAtIR = true
	if printed, err := r.clang(ctx, p.BackEnd(overrides...)); err != nil {
		return nil, fmt.Errorf("%w\n%s", err, printed)
	}
	text, err := os.ReadFile(p.Output)
	if err != nil {
		return nil, err
	}
	return ir.Parse(string(text))
}

// libraries builds the parts of the device library that a lowered module calls.
func (r Runner) libraries(ctx context.Context, p plan.Pass, outcome lower.Outcome) ([]string, error) {
	spec := r.Library
	spec.Parts, spec.Ahead = nil, p.Library
	if outcome.CallsMath {
		spec.Parts = append(spec.Parts, devicelib.CUDA)
	}
	if outcome.CallsWide {
		spec.Parts = append(spec.Parts, devicelib.Wide)
	}
	if len(spec.Parts) == 0 {
		return nil, nil
	}
	library, err := devicelib.Build(ctx, spec)
	return []string{library.Path}, err
}
