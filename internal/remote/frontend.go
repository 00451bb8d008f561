package remote

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"unicode/utf8"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/plugin"
)

const traceName = "trace"

// frontEnd is a Clang that reads a source.
type frontEnd struct {
	*job
	farm    *Farm
	line    cc1
	roots   roots
	key     cache.Key // of the command and the source
	shapes  [][]byte  // those that the server has
	canMend func(printed run.Output) bool
}

// FrontEnd is for a pass that uses no precompiled header. It gives a failure only if canMend wants it, since the cause
// of any other may lie in the machine. If it reports false, the command has yet to run.
func (f *Farm) FrontEnd(ctx context.Context, command run.Command, canMend func(printed run.Output) bool) (outcome Outcome, isDone bool) {
	if f == nil {
		return outcome, false
	}
	if !f.offers(ctx, lookups) {
		return outcome, settle(ctx, here, errNothingToAdd)
	}
	p, err := f.newFrontEnd(ctx, command)
	if err != nil {
		return outcome, settle(ctx, here, err)
	}
	p.canMend = canMend
	result, where, err := p.obtain(ctx)
	if err == nil && where != here {
		err = p.deliver(result)
	}
	if err == nil {
		outcome = Outcome{Output: run.Output{Stdout: result.Stdout, Stderr: result.Stderr}, IsHit: where == shared}
		if result.Status != 0 {
			outcome.Err = &run.ExitError{Tool: filepath.Base(command.Args[0]), Status: result.Status}
		}
	}
	return outcome, settle(ctx, where, err)
}

func (f *Farm) newFrontEnd(ctx context.Context, command run.Command) (*frontEnd, error) {
	j, err := f.newJob(ctx, command)
	if err != nil {
		return nil, err
	}
	line, err := f.describeClang(ctx, j)
	if err != nil {
		return nil, err
	}
	text, err := f.files.of(ctx, line[len(line)-1].path)
	if err != nil || len(j.outputs) == 0 || !j.writesPlainFiles() {
		return nil, errNothingToAdd
	}
	r := rootsOf(line)
	key := j.newKey("shape", r.abstractArgs(line)).Add("source", text.Digest.Hash).Add("cccl", r.withinCCCL()...).Key()
	return &frontEnd{job: j, farm: f, line: line, roots: r, key: key}, nil
}

func (p *frontEnd) isOfUse(result *wire.Result) bool {
	return result.Status == 0 && p.isWhole(result) || result.Status == 1 && p.canMend(run.Output{Stdout: result.Stdout, Stderr: result.Stderr})
}

func (p *frontEnd) obtain(ctx context.Context) (*wire.Result, place, error) {
	if result := p.recall(ctx); result != nil && p.isOfUse(result) {
		return result, shared, nil
	}
	var failed *wire.Result
	if p.farm.offers(ctx, executions) {
		result, err := p.execute(ctx)
		switch {
		case err != nil:
			return nil, here, err
		case result == nil:
		case result.Files[traceName] == nil:
			failed = result
		default:
			return result, placeOf(result), p.accept(ctx, result)
		}
	}
	if failed == nil && !p.farm.offers(ctx, stores) {
		return nil, here, errNothingToAdd
	}
	result, err := p.traceHere(ctx, false)
	if err != nil {
		return nil, here, err
	}
	if failed != nil && p.isOfUse(result) {
		p.farm.blameWorker(ctx, p.job, failed)
	}
	if !p.isUnchanged(ctx, p.farm) {
		return nil, here, errors.New("the toolchain has changed")
	}
	return result, here, p.accept(ctx, result)
}

// accept believes a result, and shares it, only if this machine's disk would have given each of the same answers.
func (p *frontEnd) accept(ctx context.Context, result *wire.Result) error {
	trace := plugin.ParseTrace(string(result.Files[traceName]))
	delete(result.Files, traceName)
	if !p.isOfUse(result) || len(trace.Answers) == 0 {
		return errNothingToAdd
	}
	v, err := p.farm.confirm(ctx, trace)
	if err == nil {
		p.share(ctx, *result, trace, v)
	}
	return err
}

func (p *frontEnd) traced(tracing plugin.Tracing) []string {
	tracing.IsObject = p.line.has("-emit-obj")
	isStage := func(w word) bool { return len(w.flag) == 0 && (w.before == "-S" || w.before == "-emit-obj") }
	return append(slices.DeleteFunc(slices.Clone(p.line), isStage).args(), tracing.Flags()...)
}

func (p *frontEnd) traceHere(ctx context.Context, onlyScans bool) (*wire.Result, error) {
	file := filepath.Join(p.farm.tempDir, "trace-"+rand.Text())
	command, names := p.local, p.localNames()
	command.Args = []string{command.Args[0]}
	for _, arg := range p.traced(plugin.Tracing{Trace: file, OnlyScans: onlyScans}) {
		command.Args = append(command.Args, names.Replace(arg))
	}
	result, err := p.runHere(ctx, command)
	if err == nil {
		result.Files[traceName], err = os.ReadFile(file)
	}
	if err != nil {
		return nil, errors.New("Clang wrote no trace") //nolint:staticcheck // a name
	}
	return result, nil
}

// execute finds the headers by preprocessing, and sends those alone. It gives nil if the server fails.
func (p *frontEnd) execute(ctx context.Context) (*wire.Result, error) {
	scanned, err := p.traceHere(ctx, true)
	if err != nil {
		return nil, err
	}
	trace := plugin.ParseTrace(string(scanned.Files[traceName]))
	if trace.Unfit != "" {
		return nil, errors.New(trace.Unfit)
	}
	for _, w := range p.line {
		if slices.Contains(w.flag, "-fcuda-include-gpubinary") { // only code generation reads it
			trace.Answers = append(trace.Answers, plugin.Answer{Path: w.path, IsRead: true})
		}
	}
	if slices.ContainsFunc(trace.Answers, func(answer plugin.Answer) bool { return answer.IsRead && !utf8.ValidString(answer.Path) }) {
		return nil, errors.New("a header's path is not UTF-8")
	}
	v, err := p.farm.look(ctx, trace.Answers)
	if err != nil {
		return nil, err
	}
	action := p.action(p.traced(plugin.Tracing{Trace: traceName, Answers: answersName, Contents: contentsDir}))
	action.Inputs, action.Outputs = append(action.Inputs, v.inputs()...), append(action.Outputs, traceName)
	result, _ := p.farm.ask(ctx, wire.Request{Execute: action})
	return result, nil
}
