package driver

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"

	"warpcc/internal/compile/pass"
	"warpcc/internal/compile/registers"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/format/object"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
)

// assembleOnce takes the result from the store if the same PTX has been assembled, without a message, before.
func (e *execution) assembleOnce(ctx context.Context, step plan.Step, action plan.Assemble) (result pass.Result, err error) {
	ptx, err := os.ReadFile(action.PTX)
	if err != nil {
		return result, err
	}
	var key cache.Key
	if action.IsReusable && e.Cache.Enabled() {
		key = action.Key(e.passes.Repairs.Version+e.passes.Headers.Toolchain, ptx)
		if result.Reused = e.passes.Results.Fetch(key, step.Outputs); result.Reused {
			return result, nil
		}
	}
	if result.Messages, err = e.assemble(ctx, step, action, ptx); err == nil && len(result.Messages) == 0 && key != "" {
		e.passes.Results.Keep(key, step.Outputs)
	}
	return result, err
}

func (e *execution) assemble(ctx context.Context, step plan.Step, action plan.Assemble, ptx []byte) ([]diag.Message, error) {
	tool := plan.Tool{Command: action.Command()}
	step.Action = tool
	printed, err := e.performTool(ctx, step, tool)
	if err != nil {
		return printed, err
	}
	module := registers.Fixed(ptx)
	if action.Fits {
		module = registers.Parse(ptx, action.Relocatable)
	}
	var free []fatbin.Kernel
	var limits registers.Limits
	if action.Cubin != "" && module.HasKernels() {
		free = kernelsIn(action.Cubin)
		limits = module.Fit(free, func(ptx []byte, symbols []string) []fatbin.Kernel {
			cubin, _ := e.assembleAgain(ctx, action, ptx, symbols)
			return kernelsIn(cubin)
		})
	}
	if len(limits) > 0 {
		if cubin, messages := e.assembleAgain(ctx, action, module.With(limits), nil); cubin != "" {
			printed = e.withoutMuted(messages)
			err = output.Write(action.Cubin, func(w io.Writer) error { return output.Append(w, cubin) })
		} else {
			limits = nil
		}
	}
	if err == nil && action.Portable != "" {
		err = output.WriteBytes(action.Portable, module.With(module.ForOtherGPUs(free, limits)))
	}
	return printed, cmp.Or(ctx.Err(), err)
}

// assembleAgain takes the given kernels, or all. It gives no cubin if ptxas refuses a limit, as it does when
// one instruction needs more registers.
func (e *execution) assembleAgain(ctx context.Context, action plan.Assemble, ptx []byte, symbols []string) (string, []diag.Message) {
	dir, err := os.MkdirTemp(e.tempDir, "registers-")
	if err != nil {
		return "", nil
	}
	action.PTX, action.Cubin = filepath.Join(dir, filepath.Base(action.PTX)), filepath.Join(dir, filepath.Base(action.Cubin))
	if os.WriteFile(action.PTX, ptx, 0o666) != nil {
		return "", nil
	}
	command := action.Command()
	for _, symbol := range symbols {
		command = command.With("--entry=" + symbol)
	}
	printed, err := e.runTool(ctx, command)
	if err != nil || object.CheckCubin(action.Cubin) != nil {
		return "", nil
	}
	return action.Cubin, printed
}

func kernelsIn(cubin string) []fatbin.Kernel {
	data, _ := os.ReadFile(cubin)
	module, _ := fatbin.ReadCubin(data)
	return module.Kernels
}
