package remote

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
)

// keyFormat changes whenever a key comes to mean something else.
const keyFormat = "2"

const inputPrefix = "warpcc-input-"

// job is a command in which the files that the tool opens by itself have the names that they have on a worker.
type job struct {
	tool    tool
	local   run.Command // as the caller gave it
	args    []string
	inputs  []wire.Input
	outputs []output

	runsOnlyHere bool // but its result is shared
}

type output struct {
	name, path string
	isText     bool // it names the sources by their paths
}

// checkText refuses what JSON would alter on its way to a worker, and the API does not allow.
func checkText(args []string) error {
	if slices.ContainsFunc(args, func(arg string) bool { return !utf8.ValidString(arg) }) {
		return errors.New("an argument is not UTF-8")
	}
	return nil
}

func (f *Farm) newJob(ctx context.Context, command run.Command) (*job, error) {
	if err := checkText(command.Args); err != nil {
		return nil, err
	}
	tool, err := f.tool(ctx, command.Args[0])
	return &job{tool: tool, local: command}, err
}

func (f *Farm) addInput(ctx context.Context, j *job, path, base string) (name string, err error) {
	found, err := f.files.of(ctx, path)
	name = fmt.Sprintf("%s%02d/%s", inputPrefix, len(j.inputs), base)
	j.inputs = append(j.inputs, wire.Input{Name: name, Path: path, Digest: found.Digest, Executable: true})
	return name, err
}

func (j *job) addOutput(path, base string, isText bool) (name string) {
	name = fmt.Sprintf("warpcc-output-%02d/%s", len(j.outputs), base)
	j.outputs = append(j.outputs, output{name, path, isText})
	return name
}

// localNames turns the worker's names into this machine's.
func (j *job) localNames() *strings.Replacer {
	var pairs []string
	for _, input := range j.inputs {
		pairs = append(pairs, input.Name, input.Path)
	}
	for _, file := range j.outputs {
		pairs = append(pairs, file.name, file.path)
	}
	return strings.NewReplacer(pairs...)
}

func (j *job) newKey(kind string, args []string) *cache.KeyBuilder {
	key := cache.NewKey(kind).Add("format", keyFormat).Add("tool", j.tool.identity).Add("args", args...)
	for _, input := range j.inputs {
		key.Add(input.Name, input.Digest.Hash)
	}
	return key
}

func (j *job) action(args []string) *wire.Action {
	action := &wire.Action{Args: slices.Concat(j.tool.start, args), Inputs: slices.Concat(j.tool.inputs, j.inputs)}
	for _, file := range j.outputs {
		action.Outputs = append(action.Outputs, file.name)
	}
	return action
}

// deliver writes the job's own outputs, whatever else the result holds, and none unless the main one is there.
func (j *job) deliver(result *wire.Result) error {
	if result.Status == 0 && !j.isWhole(result) {
		return errors.New("a result lacks its output")
	}
	j.removeOutputs()
	for _, file := range j.outputs {
		if data, isThere := result.Files[file.name]; isThere {
			if err := os.WriteFile(file.path, data, 0o666); err != nil {
				return err
			}
		}
	}
	return nil
}

// isWhole goes by the last output, which is that of -o.
func (j *job) isWhole(result *wire.Result) bool {
	if len(j.outputs) == 0 {
		return true
	}
	main := j.outputs[len(j.outputs)-1]
	_, isThere := result.Files[main.name]
	return isThere
}

// removeOutputs keeps those of an earlier try, such as the pieces of a source before its repair, from passing for this one's.
func (j *job) removeOutputs() {
	for _, file := range j.outputs {
		if info, err := os.Lstat(file.path); err == nil && info.Mode().IsRegular() {
			_ = os.Remove(file.path)
		}
	}
}

// runHere gives an error only if the tool did not come to an end of its own.
func (j *job) runHere(ctx context.Context, command run.Command) (*wire.Result, error) {
	j.removeOutputs()
	printed, err := command.Capture(ctx)
	result := &wire.Result{Stdout: printed.Stdout, Stderr: printed.Stderr, Files: map[string][]byte{}}
	if exit, ran := errors.AsType[*run.ExitError](err); ran && exit.Signal == "" {
		result.Status, err = exit.Status, nil
	}
	for _, file := range j.outputs {
		if data, err := os.ReadFile(file.path); err == nil {
			result.Files[file.name] = data
		}
	}
	return result, err
}

// writesPlainFiles is false for a pipe or a device, from which a result cannot be read back.
func (j *job) writesPlainFiles() bool {
	return !slices.ContainsFunc(j.outputs, func(file output) bool {
		info, err := os.Lstat(file.path)
		return err == nil && !info.Mode().IsRegular()
	})
}

// blameWorker reports a step that failed there and succeeded here. The status of a program that cannot start is also
// that of one killed for its memory, so a trial tells them apart.
func (f *Farm) blameWorker(ctx context.Context, j *job, failed *wire.Result) {
	var err error
	if slices.Contains([]int{-1, 126, 127}, failed.Status) && f.offers(ctx, executions) {
		err = f.checkWorker(ctx, j.local.Args[0])
	}
	if err == nil {
		text := fmt.Sprintf("a step failed on a worker with status %d, and not on this machine", failed.Status)
		err = &wire.FaultError{Text: text, Kind: "worker", Scope: wire.ThisCall}
	}
	f.fail(ctx, executions, err, 0)
}

// Outcome is what a command printed, and its *run.ExitError if it failed.
type Outcome struct {
	run.Output
	Err   error
	IsHit bool
}

// settle counts a command, and leaves it to the caller if there is an obstacle.
func settle(ctx context.Context, where place, obstacle error) (isDone bool) {
	if obstacle != nil {
		where = here
		if !errors.Is(obstacle, errNothingToAdd) && !errors.As(obstacle, new(*wire.FaultError)) {
			tallyOf(ctx).explain(obstacle.Error())
		}
	}
	tallyOf(ctx).count(where)
	return obstacle == nil
}

// errNothingToAdd is an obstacle that needs no explanation, or has had one.
var errNothingToAdd = errors.New("the step stays here")
