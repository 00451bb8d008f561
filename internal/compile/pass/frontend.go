package pass

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"warpcc/internal/format/depfile"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
	"warpcc/plugin"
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
		case headers.MayHaveChanged(result.Messages):
		case err == nil:
			headers.Passed()
			return result, writeDepfile(p, headers.Files())
		case !ran, exit.Status == 1 && (!headers.MayExplain(result.Messages) || r.canMend != nil && r.canMend(result.Messages)):
			return result, err
		}
	}
	printed, err := r.clang(ctx, p.Command())
	if err == nil {
		headers.Blame()
		err = writeDepfile(p, nil)
	}
	return Result{Messages: diag.Parse(printed), Events: headers.Events}, err
}

// writeDepfile puts a depfile in the place of the plugin's list of what it read.
func writeDepfile(p plan.Pass, precompiled []plugin.File) error {
	if p.Depfile == "" {
		return nil
	}
	list, err := os.ReadFile(p.Depfile)
	if err != nil {
		return err
	}
	rule := depfile.Rule{Target: "headers", Files: []string{p.Source}}
	for _, file := range slices.Concat(precompiled, plugin.ParseReads(string(list)).Files) {
		if !p.SkipSystemHeaders || !file.IsSystem {
			rule.Files = append(rule.Files, withoutLeadingDots(file.Path))
		}
	}
	return os.WriteFile(p.Depfile, []byte(rule.String()), 0o666)
}

func withoutLeadingDots(path string) string {
	for strings.HasPrefix(path, "./") {
		path = strings.TrimLeft(path[1:], "/")
	}
	return path
}
