// Package pass runs one Clang pass over a CUDA source, as fast as the cache allows.
package pass

import (
	"context"
	"slices"

	"warpcc/internal/compile/preamble"
	"warpcc/internal/compile/repair"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// Runner carries out plan.Pass actions. Several may run at once.
type Runner struct {
	Headers preamble.Store
	Repairs Repairs
	Env     []string

	canMend func([]diag.Message) bool // whether another try will follow a failure with these messages
}

// Result is what a pass has to say, whether or not it succeeded.
type Result struct {
	Messages []diag.Message
	Events   []preamble.Event // what the cache did
	Repaired []*repair.File
}

// Run writes the pass's output and its depfile.
func (r Runner) Run(ctx context.Context, p plan.Pass) (Result, error) {
	result, err := r.repaired(ctx, p)
	if err == nil && p.PTXHeader != (plan.PTXHeader{}) {
		err = editPTX(p.Output, func(ptx []byte) []byte { return withHeader(ptx, p.PTXHeader) })
	}
	if err == nil && !p.IsHost() && slices.Contains(p.Flags, "-g") {
		err = editPTX(p.Output, withDebugSections)
	}
	return result, err
}

func (r Runner) clang(ctx context.Context, command run.Command) (string, error) {
	command.Env = r.Env
	printed, err := command.Capture(ctx)
	return string(printed.Stdout) + string(printed.Stderr), err
}
