package driver

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/compile/pass"
	"warpcc/internal/compile/preamble"
	"warpcc/internal/compile/registers"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/format/object"
	"warpcc/internal/format/ptxparts"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/run"
)

// assembleOnce takes the result from the store if the same PTX has been assembled before.
func (e *execution) assembleOnce(ctx context.Context, step plan.Step, action plan.Assemble) (result pass.Result, err error) {
	ptx, err := os.ReadFile(action.PTX)
	if err != nil {
		return result, err
	}
	return e.reusing(action, ptx, func() (result pass.Result, err error) {
		if action.MaySplit {
			if result, err = e.assemblePieces(ctx, action, ptx); err == nil || ctx.Err() != nil {
				return result, err
			}
			if result = (pass.Result{}); errors.Is(err, fatbin.ErrUnjoinable) {
				result.Events = []preamble.Event{{Subject: "pieces", Outcome: preamble.Missed, Reason: err.Error()}}
			}
		}
		result.Messages, err = e.assemble(ctx, action, ptx, func(command run.Command) ([]diag.Message, error) {
			tool := plan.Tool{Command: command}
			step.Action = tool
			return e.performTool(assembling(ctx, action), step, tool)
		})
		return result, err
	})
}

// reusing keeps ptxas's own remarks with its result, unless they name its input.
func (e *execution) reusing(action plan.Assemble, ptx []byte, assemble func() (pass.Result, error)) (result pass.Result, err error) {
	if !action.IsReusable || !e.Cache.Enabled() {
		return assemble()
	}
	remarks := filepath.Join(e.tempDir, "remarks-"+rand.Text())
	dates := sourceDates(ptx)
	key := action.Key(fmt.Sprint(e.passes.Repairs.Version, e.passes.Headers.Toolchain, e.request.Warnings.Disabled, e.isOnlyPTX(), dates), ptx)
	outputs := slices.DeleteFunc([]string{action.Cubin, action.Portable, remarks}, func(path string) bool { return path == "" })
	if e.passes.Results.Fetch(key, outputs) {
		printed, err := os.ReadFile(remarks)
		return pass.Result{Messages: diag.Parse(string(printed)), Reused: true}, err
	}
	result, err = assemble()
	if printed, ok := remarksOf(result.Messages, action.PTX); err == nil && ok && dates == sourceDates(ptx) && os.WriteFile(remarks, []byte(printed), 0o666) == nil {
		e.passes.Results.Keep(key, outputs)
	}
	return result, err
}

// sourceDates gives what ptxas writes into a line table about the files that the PTX names: their sizes and dates.
func sourceDates(ptx []byte) string {
	var dates strings.Builder
	for source := range ptxparts.Sources(ptx) {
		stamp := cache.StampOf(source.Path)
		fmt.Fprintln(&dates, stamp.Size, stamp.Modified)
	}
	return dates.String()
}

func remarksOf(messages []diag.Message, input string) (printed string, ok bool) {
	for _, message := range messages {
		if printed += message.Rendered; message.Rendered == "" {
			return "", false
		}
	}
	return printed, !strings.Contains(printed, filepath.Base(input))
}

// assemble leaves the first run to its caller, who knows what to say of a failure.
func (e *execution) assemble(ctx context.Context, action plan.Assemble, ptx []byte, first func(run.Command) ([]diag.Message, error)) ([]diag.Message, error) {
	printed, err := first(action.Command())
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
	printed, err := e.runTool(assembling(ctx, action), command)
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
