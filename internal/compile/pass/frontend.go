package pass

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"
	"sync"

	"warpcc/internal/compile/preamble"
	"warpcc/internal/compile/reads"
	"warpcc/internal/format/depfile"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
	"warpcc/plugin"
)

// frontEnd compiles with precompiled headers where it can, and without them where they may be the
// reason for a failure.
func (r Runner) frontEnd(ctx context.Context, p plan.Pass) (Result, error) {
	if result, isDone, err := r.farmedFrontEnd(ctx, p); isDone {
		return result, err
	}
	headers := r.Headers.Prepare(ctx, p)
	if headers.Ready() {
		outlining, outline := r.withOutline(p, headers)
		printed, err := r.clang(ctx, outlining.CommandWith(headers.Flags()))
		result := Result{Messages: headers.Messages(printed), Events: headers.Events}
		exit, ran := errors.AsType[*run.ExitError](err)
		switch {
		case headers.Refused(result.Messages):
			result, err = r.frontEnd(ctx, p)
			result.Events = append(headers.Events, result.Events...)
			return result, err
		case headers.MayHaveChanged(result.Messages):
		case err == nil:
			headers.Passed()
			events, err := outline.finish(p)
			if result.Events = append(result.Events, events...); err != nil {
				return result, err
			}
			return r.account(p, result, headers)
		case !ran, exit.Status == 1 && (!headers.MayExplain(result.Messages) || r.canMend != nil && r.canMend(result.Messages)):
			return result, err
		}
	}
	printed, err := r.clang(ctx, p.Command())
	if err != nil {
		return Result{Messages: diag.Parse(printed), Events: headers.Events}, err
	}
	headers.Blame()
	return r.account(p, Result{Messages: diag.Parse(printed), Events: headers.Events}, nil)
}

// account takes the plugin's list of what it read, for the depfile and for the cache. Headers is nil if none were used.
func (r Runner) account(p plan.Pass, result Result, headers *preamble.Headers) (Result, error) {
	path := cmp.Or(p.Reads, p.Depfile)
	if path == "" {
		return result, nil
	}
	list, err := os.ReadFile(path)
	if err != nil {
		return result, err
	}
	listed := plugin.ParseReads(string(list))
	files := listed.Files
	var sets reads.Sets
	if headers != nil {
		var missing []string
		sets, missing = headers.Reads()
		listed.Missing, files = append(listed.Missing, missing...), append(headers.Files(), files...)
	}
	result.gpus, result.headers, result.usedWords = gpuRange{listed.SameBefore, listed.SameBeyondPrelude}, headers, listed.UsedWords
	result.read = sync.OnceValues(func() (reads.Sets, error) {
		if len(listed.Volatile) > 0 {
			return nil, errors.New("it uses " + listed.Volatile[0])
		}
		own, err := reads.Record(listed, p.Search, r.started)
		return append(sets, own), err
	})
	return result, writeDepfile(p, files)
}

func writeDepfile(p plan.Pass, files []plugin.File) error {
	if p.Depfile == "" {
		return nil
	}
	rule := depfile.Rule{Target: "headers", Files: []string{p.Source}}
	for _, file := range files {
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
