package driver

import (
	"context"
	"os"
	"slices"
	"strings"

	"warpcc/internal/compile/pass"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/report/foreign"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/run"
)

func (e *execution) performToolOnce(ctx context.Context, step plan.Step, tool plan.Tool) (result pass.Result, err error) {
	key, isStored := e.keyOfTool(step, tool)
	if isStored && e.passes.Results.Fetch(key, step.Outputs) {
		return pass.Result{Reused: true}, nil
	}
	result.Messages, err = e.performTool(ctx, step, tool)
	if isStored && err == nil && len(result.Messages) == 0 {
		e.passes.Results.Keep(key, step.Outputs)
	}
	return result, err
}

func (e *execution) keyOfTool(step plan.Step, tool plan.Tool) (_ cache.Key, isStored bool) {
	if !tool.IsReusable || !e.Cache.Enabled() {
		return "", false
	}
	key := cache.NewKey("tool").Add("tools", e.passes.Headers.Toolchain)
	for _, arg := range tool.Args {
		key.Add("argument", strings.ReplaceAll(arg, e.tempDir, ""))
	}
	for _, input := range step.Inputs {
		contents, err := os.ReadFile(input)
		if err != nil {
			return "", false
		}
		key.Add("input", string(contents))
	}
	return key.Key(), true
}

func (e *execution) performTool(ctx context.Context, step plan.Step, tool plan.Tool) ([]diag.Message, error) {
	if tool.KeepsOld {
		for _, file := range step.Outputs {
			output.Discard(file)
		}
	}
	printed, err := e.runTool(ctx, tool.Command)
	if failure := failedWrite(step.Outputs[0], printed); failure != nil {
		return nil, failure
	}
	if printed, err = e.explainTool(ctx, step, printed, err); err != nil {
		return printed, err
	}
	return printed, e.checkWhole(step)
}

func (e *execution) runTool(ctx context.Context, command run.Command) ([]diag.Message, error) {
	command.Env = slices.Concat(e.env, command.Env)
	printed, err := e.capture(ctx, command)
	messages := diag.Parse(string(printed.Stderr))
	if err != nil && e.request.Host.Stdlib != options.Libcxx { // with libc++ the linking compiler has explained itself
		messages = append(messages, foreign.Explain(command.Args[1:], string(printed.Stderr), options.Libstdcxx)...)
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	_, _ = e.Stdout.Write(printed.Stdout)
	return messages, err
}
