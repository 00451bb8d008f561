package driver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"warpcc/internal/compile/pass"
	"warpcc/internal/format/depfile"
	"warpcc/internal/format/object"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/internal/sys/run"
)

func (e *execution) perform(ctx context.Context, step plan.Step) (result pass.Result, err error) {
	written := discardable(step)
	switch action := step.Action.(type) {
	case plan.FrontEnd:
		result, err = e.frontEnd(ctx, action.Pass)
	case plan.BackEnd:
		result, err = e.backEnd(ctx, action.Pass)
	case plan.Tool:
		result, err = e.performToolOnce(ctx, step, action)
		discardAfter(err, written)
	case plan.Assemble:
		result, err = e.assembleOnce(ctx, step, action)
		discardAfter(err, written)
	case plan.Check:
		result.Messages, err = e.checkAgreement(action)
		discardAfter(err, written)
	case plan.ShowResources:
		result.Messages, err = showResources(action)
	case plan.Embed:
		err = embed(action)
	case plan.Transcribe:
		err = transcribe(action)
	case plan.TakeModules:
		err = takeModules(action)
	case plan.ReplaceCode:
		err = replaceCode(action)
	case plan.ResolveBuiltins:
		result.Messages, err = resolveBuiltins(action)
	case plan.Publish:
		err = e.write(action.Output, func(w io.Writer) error { return concatenate(w, action) })
	case plan.MergeRules:
		err = e.write(action.Output, func(w io.Writer) error { return mergeRules(w, action) })
	case plan.Execute:
		err = e.Execute(ctx, action.Command)
	default:
		err = fmt.Errorf("internal error: no way to perform %s", step.Name)
	}
	return result, err
}

// discardable spares the archive that -lib adds to, which is the one file that a step both reads and writes.
func discardable(step plan.Step) []string {
	return slices.DeleteFunc(slices.Clone(step.Outputs), func(file string) bool {
		return slices.Contains(step.Inputs, file) && cache.StampOf(file).Exists()
	})
}

// discardAfter removes what a failed tool may have left half written.
func discardAfter(err error, files []string) {
	for _, file := range files {
		if err != nil {
			output.Discard(file)
		}
	}
}

// Execute runs a user's program, whose exit status becomes warpcc's.
func (d Driver) Execute(ctx context.Context, command run.Command) error {
	if d.BeforeProgram != nil {
		d.Stdout, d.Stderr = d.BeforeProgram()
	}
	err := command.Attach(ctx, d.Stdout, d.Stderr)
	if exit, ran := errors.AsType[*run.ExitError](err); ran && exit.Signal == "" {
		return ProgramStatus(exit.Status)
	}
	return err
}

// write fills a result, or standard output if path is empty.
func (e *execution) write(path string, fill func(io.Writer) error) error {
	if path != "" {
		return output.Write(path, fill)
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return fill(e.Stdout)
}

func embed(action plan.Embed) error {
	host, err := os.ReadFile(action.Object)
	if err != nil {
		return err
	}
	if action.References != "" {
		references, err := os.ReadFile(action.References)
		if err != nil {
			return err
		}
		if len(references) > 0 {
			host = object.AddReferences(host, references)
		}
	}
	if action.ModuleID != "" {
		object.RenameModule(host, action.ModuleID)
	}
	if host, err = object.MatchNvcc(host, action.PrivateStubs); err != nil {
		return err
	}
	if host, err = withBitcode(host, action.Bitcode, action.Fatbin); err != nil {
		return err
	}
	if action.Fatbin == "" {
		return output.WriteBytes(action.Output, host)
	}
	return output.Write(action.Output, func(w io.Writer) error { return object.Embed(w, host, action.Fatbin) })
}

func concatenate(w io.Writer, action plan.Publish) error {
	for _, part := range action.Parts {
		if err := output.Append(w, part); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, action.Epilogue)
	return err
}

func mergeRules(w io.Writer, action plan.MergeRules) error {
	for _, parts := range action.Rules {
		rule := depfile.Rule{Target: parts.Target, Files: append([]string{parts.Source}, parts.Others...), Phony: action.Phony}
		for _, part := range parts.Parts {
			text, err := os.ReadFile(part)
			if err != nil {
				return err
			}
			rule.Files = append(rule.Files, depfile.Parse(string(text))...)
		}
		if _, err := io.WriteString(w, rule.String()); err != nil {
			return err
		}
	}
	return nil
}
