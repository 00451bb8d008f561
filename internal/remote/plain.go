package remote

import (
	"bytes"
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/run"
)

// Assemble is for ptxas, which reads ptx and writes cubin, if that is not empty. If it reports false, the command has
// yet to run.
func (f *Farm) Assemble(ctx context.Context, command run.Command, ptx, cubin string) (run.Output, bool) {
	return f.plain(ctx, command, func(j *job) (err error) {
		j.args = slices.Clone(command.Args[1:]) // the files keep their names, which debug information records
		for i, arg := range j.args {
			if arg == ptx && err == nil {
				j.args[i], err = f.addInput(ctx, j, ptx, filepath.Base(ptx))
			} else if arg == cubin && cubin != "" {
				j.args[i] = j.addOutput(cubin, filepath.Base(cubin), false)
			}
		}
		if err != nil || len(j.inputs) != 1 {
			return cmp.Or(err, errNothingToAdd)
		}
		input := &j.inputs[0]
		if input.Data, err = dated(ptx); input.Data != nil {
			input.Digest, j.runsOnlyHere = wire.DigestOf(input.Data), showsText(j.args)
		}
		return err
	})
}

// BackEnd is the same for a Clang that compiles a module.
func (f *Farm) BackEnd(ctx context.Context, command run.Command) (run.Output, bool) {
	return f.plain(ctx, command, func(j *job) error {
		line, err := f.describeClang(ctx, j)
		if err == nil {
			j.args, err = line.withoutSearch()
		}
		return err
	})
}

// plain is for a command that reads only what its arguments name. Failures are left to the caller, whose own run
// says what is wrong in this machine's terms.
func (f *Farm) plain(ctx context.Context, command run.Command, describe func(*job) error) (printed run.Output, isDone bool) {
	if f == nil {
		return printed, false
	}
	if !f.offers(ctx, lookups) {
		return printed, settle(ctx, here, errNothingToAdd)
	}
	j, err := f.newJob(ctx, command)
	if err == nil {
		err = describe(j)
	}
	if err != nil || !j.writesPlainFiles() {
		return printed, settle(ctx, here, cmp.Or(err, errNothingToAdd))
	}
	result, where, err := f.obtain(ctx, j)
	if err == nil && where != here {
		err = j.deliver(result)
	}
	if err == nil {
		names := j.localNames()
		printed = run.Output{Stdout: []byte(names.Replace(string(result.Stdout))), Stderr: []byte(names.Replace(string(result.Stderr)))}
	}
	return printed, settle(ctx, where, err)
}

func (f *Farm) obtain(ctx context.Context, j *job) (result *wire.Result, where place, err error) {
	key := string(j.newKey("step", j.args).Key())
	if result, _ = f.ask(ctx, wire.Request{Lookup: &key}); result != nil && result.Status == 0 {
		return result, shared, nil
	}
	var failed *wire.Result
	if j.runsOnlyHere {
		tallyOf(ctx).explain("relocatable code has line tables")
	} else if f.offers(ctx, executions) {
		result, _ = f.ask(ctx, wire.Request{Execute: j.action(j.args)})
		if result != nil && result.Status == 0 && j.isWhole(result) {
			f.publish(ctx, key, result)
			return result, placeOf(result), nil
		}
		failed = result
	}
	if failed == nil && !f.offers(ctx, stores) {
		return nil, here, errNothingToAdd
	}
	if result, err = j.runHere(ctx, j.local); err != nil || result.Status != 0 {
		return nil, here, errNothingToAdd
	}
	if failed != nil {
		f.blameWorker(ctx, j, failed)
	}
	if !j.namesInputs(result) && j.isUnchanged(ctx, f) {
		f.publish(ctx, key, result)
	}
	return result, here, nil
}

func placeOf(executed *wire.Result) place {
	if executed.WasCached {
		return shared
	}
	return onWorker
}

func (j *job) namesInputs(result *wire.Result) bool {
	return slices.ContainsFunc(j.inputs, func(input wire.Input) bool {
		return bytes.Contains(result.Stdout, []byte(input.Path)) || bytes.Contains(result.Stderr, []byte(input.Path))
	})
}

// isUnchanged reports whether the files are still those in the job's key, after a run on this machine.
func (j *job) isUnchanged(ctx context.Context, f *Farm) bool {
	return !slices.ContainsFunc(slices.Concat(j.tool.inputs, j.inputs), func(input wire.Input) bool {
		if input.Data != nil {
			now, _ := dated(input.Path)
			return !bytes.Equal(now, input.Data)
		}
		now, err := f.files.of(ctx, input.Path)
		return err != nil || now.Digest != input.Digest
	})
}

func (f *Farm) publish(ctx context.Context, key string, result *wire.Result) (isStored bool) {
	_, err := f.ask(ctx, wire.Request{Store: &wire.Store{Key: key, Result: *result}})
	return err == nil
}
