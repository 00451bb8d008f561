// Package pass runs one Clang pass over a CUDA source, as fast as the cache allows.
package pass

import (
	"context"
	"slices"
	"time"

	"warpcc/internal/compile/preamble"
	"warpcc/internal/compile/reads"
	"warpcc/internal/compile/repair"
	"warpcc/internal/plan"
	"warpcc/internal/remote"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/plugin"
)

// Runner carries out the front ends and back ends of passes. Several may run at once.
type Runner struct {
	Headers preamble.Store
	Results cache.Results
	Repairs Repairs
	Farm    *remote.Farm // may be nil
	Env     []string
	TempDir string

	Recompile bool // run every front end, even where nothing has changed

	outlines *outlines                 // set where a front end may stop early
	started  int64                     // when the pass began to read files
	canMend  func([]diag.Message) bool // whether another try will follow a failure with these messages
}

// Result is what a pass has to say, whether or not it succeeded.
type Result struct {
	Messages []diag.Message
	Events   []preamble.Event // what the cache did
	Repaired []*repair.File

	HandedOver time.Time // when the front end was done, if the back end followed in the same process
	Reused     bool      // whether the result came from the store
	Pieces     Share

	// Rest is the back end, where that is still to run.
	Rest func(context.Context) (Result, error)

	read      func() (reads.Sets, error) // what a front end that succeeded rests on, beside its source
	gpus      gpuRange
	headers   *preamble.Headers // that it used; may be nil
	usedWords []string
	lead      *lead
}

// FrontEnd writes the pass's module and its depfile.
func (r Runner) FrontEnd(ctx context.Context, p plan.Pass) (Result, error) {
	p.Job = slices.Concat(p.Job, plugin.Options{Save: p.Module, Stop: true}.Flags())
	p.Output = r.scratch("empty")
	return r.repaired(ctx, p)
}

// BackEnd writes the pass's output from its module.
func (r Runner) BackEnd(ctx context.Context, p plan.Pass) (Result, error) {
	result, err := r.inPieces(ctx, p, func(p plan.Pass) (Result, error) {
		printed, err := r.backEnd(ctx, p)
		return Result{Messages: diag.Parse(printed)}, err
	})
	if err == nil {
		err = finish(p)
	}
	return result, err
}

// Whole does both in one process, and keeps no whole result.
func (r Runner) Whole(ctx context.Context, p plan.Pass) (Result, error) {
	result, err := r.bothEnds(ctx, p)
	if err == nil {
		err = finish(p)
	}
	return result, err
}

func (r Runner) bothEnds(ctx context.Context, p plan.Pass) (Result, error) {
	return r.inPieces(ctx, p, func(p plan.Pass) (Result, error) { return r.repaired(ctx, p) })
}

// finish mends in a GPU's PTX what Clang cannot write rightly.
func finish(p plan.Pass) error {
	if p.IsHost() || p.StopsAtIR {
		return nil
	}
	return editPTX(p.Output, func(ptx []byte) []byte {
		if p.PTXHeader != (plan.PTXHeader{}) {
			ptx = withHeader(ptx, p.PTXHeader)
		}
		if slices.Contains(p.Flags, "-g") {
			ptx = withDebugSections(ptx)
		}
		if !slices.Contains(p.Flags, "-fgpu-rdc") {
			ptx = withSharedDefined(ptx)
		}
		return withShortsWrapping(ptx)
	})
}

func (r Runner) clang(ctx context.Context, command run.Command) (string, error) {
	command.Env = r.Env
	printed, err := command.Capture(ctx)
	return textOf(printed), err
}

func textOf(printed run.Output) string { return string(printed.Stdout) + string(printed.Stderr) }
