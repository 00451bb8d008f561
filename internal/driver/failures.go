package driver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"warpcc/internal/format/ir"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/report/explain"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// explainTool rewrites the errors of ptxas and nvlink.
func (e *execution) explainTool(ctx context.Context, step plan.Step, printed []diag.Message, err error) ([]diag.Message, error) {
	command, cuda := step.Action.(plan.Tool).Command, e.setting.Toolchain.CUDA
	if command.Args[0] == cuda.Ptxas && err == nil && e.isOnlyPTX() {
		printed = append(printed, explain.Unresolved(step.Inputs[0])...)
	}
	if command.Args[0] == cuda.Nvlink {
		step, printed = e.beforeTranscription(step, printed)
	}
	switch tool := command.Args[0]; {
	case ctx.Err() != nil || tool != cuda.Ptxas && tool != cuda.Nvlink:
		return printed, err
	case !explain.HasFailure(printed):
		return e.withoutMuted(printed), err
	case tool == cuda.Ptxas:
		assembly := explain.Assembly{PTX: step.Inputs[0], CUDA: cuda, TempDir: e.tempDir}
		if passes := e.steps.PassesBehind(assembly.PTX); len(passes) > 0 && !e.steps.IsJoined(assembly.PTX) {
			assembly.Source = e.source(ctx, passes[0])
		}
		printed = assembly.Explain(ctx, printed)
	default:
		printed = e.link(ctx, step).Explain(printed)
	}
	return e.withoutMuted(printed), ErrReported
}

// isOnlyPTX is false beside any machine code, which may be all that the program ever runs.
func (e *execution) isOnlyPTX() bool {
	device := e.request.Device
	return !device.Relocatable && !device.Extensible && !slices.ContainsFunc(e.setting.Codes, func(code target.Code) bool { return len(code.Cubins) > 0 })
}

// withoutMuted stands in for ptxas's -w, which would hide that a variable is never defined.
func (e *execution) withoutMuted(printed []diag.Message) []diag.Message {
	return slices.DeleteFunc(printed, func(message diag.Message) bool {
		line, _ := diag.ParseToolLine(message.Text)
		return e.request.Warnings.Disabled && message.Severity == diag.Plain && line.Severity == diag.Warning
	})
}

func (e *execution) link(ctx context.Context, step plan.Step) explain.Link {
	link := explain.Link{Inputs: step.Inputs, Sources: map[string]explain.Source{}, IsJoined: e.steps.IsJoined(step.Outputs[0])}
	for _, arg := range step.Action.(plan.Tool).Args {
		if name, found := strings.CutPrefix(arg, "--arch="); found {
			link.GPU, _ = target.ParseArch(name)
		}
	}
	for _, object := range step.Inputs {
		for _, pass := range e.steps.PassesBehind(object) {
			if _, found := link.Sources[object]; !found || pass.GPU.Number <= link.GPU.Number {
				link.Sources[object] = e.source(ctx, pass)
			}
		}
	}
	return link
}

// source traces a pass at most once, however many GPUs' code is made of it.
func (e *execution) source(ctx context.Context, pass plan.Pass) explain.Source {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if _, known := e.sources[pass.Output]; !known {
		e.sources[pass.Output] = explain.Source{Path: pass.Source, PTX: pass.Output, Trace: sync.OnceValue(func() *explain.Trace {
			trace, _ := e.trace(ctx, pass)
			return trace
		})}
	}
	return e.sources[pass.Output]
}

// trace also gives the file of IR, if the pass got as far as writing it.
func (e *execution) trace(ctx context.Context, pass plan.Pass) (trace *explain.Trace, file string) {
	module := &ir.Module{}
	if dir, err := os.MkdirTemp(e.tempDir, "trace-"); err == nil {
		file = filepath.Join(dir, "trace.ll")
		_, runErr := e.passes.Whole(ctx, pass.Tracing(file))
		text, readErr := os.ReadFile(file)
		parsed, parseErr := ir.Parse(string(text))
		if errors.Join(runErr, readErr, parseErr) == nil {
			module = parsed
		} else {
			file = ""
		}
	}
	speller, tools := diag.Speller{CurrentDir: e.setting.CurrentDir, Source: pass.Source}, e.setting.Toolchain
	libraries := explain.Libraries{e.setting.Headers, tools.CUDA.IncludeDir, tools.CUDA.CCCLDir, tools.Clang.ResourceDir, "/usr/include", "/usr/lib"}
	for _, dir := range e.request.Preprocessor.SystemDirs {
		libraries = append(libraries, speller.Absolute(dir))
	}
	return explain.NewTrace(module, speller, libraries), file
}

// explainPass rewrites what Clang says when its back end gives up, or when it crashes.
func (e *execution) explainPass(ctx context.Context, pass plan.Pass, printed []diag.Message, err error) ([]diag.Message, error) {
	if err == nil || ctx.Err() != nil {
		return printed, err
	}
	for i, message := range printed {
		printed[i] = explain.Reword(message, pass.GPU, e.setting.Toolchain.CUDA.IncludeDir)
	}
	if !pass.IsHost() && slices.ContainsFunc(printed, explain.IsBackEndError) {
		if message, found := e.explainBackEnd(ctx, pass); found {
			return append(explain.BeforeCrash(printed), message), ErrReported
		}
	}
	if !explain.IsCrash(printed, err) {
		return printed, err
	}
	crash := explain.Crash{Source: pass.Source, Side: "the host", Command: pass.Command(), CurrentDir: e.setting.CurrentDir, TempDir: e.tempDir}
	if !pass.IsHost() {
		crash.Side = pass.GPU.Real()
	}
	return append(explain.BeforeCrash(printed), crash.Report(printed)), ErrReported
}

// explainBackEnd lets the back end fail again, on IR whose instructions have places.
func (e *execution) explainBackEnd(ctx context.Context, pass plan.Pass) (diag.Message, bool) {
	trace, file := e.trace(ctx, pass)
	if file == "" {
		return diag.Message{}, false
	}
	command := pass.AfterTracing(file, file+".ptx")
	printed, _ := run.Command{Args: command.Args, Env: e.env}.Capture(ctx)
	return trace.BackEnd(pass.GPU, string(printed.Stderr))
}
