package pass

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"warpcc/internal/compile/preamble"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
	"warpcc/internal/target"
	"warpcc/plugin"
)

// Kin places a GPU's pass among the others, which mostly read a source alike. The earliest of a generation leads the rest
// of it, and follows the earliest of all.
type Kin struct {
	HasOthers  bool   // whether it is the earliest of several
	IsFollowed bool   // whether any of those waits for its front end
	Leader     Result // of the front end that it has waited for
}

// lead is a module that later GPUs may take.
type lead struct {
	pass      plan.Pass
	standsFor target.Arch // the GPU of the pass that has made or taken it
	digest    string
}

// gpuRange has the least greater __CUDA_ARCH__ with which a source could read otherwise, with and without its prelude.
type gpuRange struct{ sameBefore, beyondPrelude int }

func (g gpuRange) maySuit(leader, follower target.Arch) bool {
	if leader.Generation() != follower.Generation() {
		return follower.Number*10 < g.beyondPrelude
	}
	return follower.Number*10 < g.sameBefore
}

const rangeRecord = "same-before-2"

func (r Runner) rangeEntry(leader plan.Pass) cache.Entry {
	return r.Headers.Cache.Entry(r.commandKey("gpus", leader).Key())
}

// IsWorthFollowing is false where the wait was in vain the last time, and on a farm, where the GPUs run side by side.
func (r Runner) IsWorthFollowing(leader, follower plan.Pass) bool {
	if !r.Headers.Cache.Enabled() || r.Farm != nil || r.Recompile || !leader.IsReusable || !leader.IsRepeatable ||
		!slices.Equal(leader.Job, follower.Job) { // which names each GPU's own device library
		return false
	}
	stored, found := r.rangeEntry(leader).Read(rangeRecord)
	var last gpuRange
	_, _ = fmt.Sscan(string(stored), &last.sameBefore, &last.beyondPrelude)
	return !found || last.maySuit(leader.GPU, follower.GPU)
}

func (r Runner) noteRange(p plan.Pass, result Result) {
	r.rangeEntry(p).Write(rangeRecord, fmt.Append(nil, result.gpus.sameBefore, result.gpus.beyondPrelude))
}

// serves reports whether a leader's module is the one that this pass would give, and if so for which GPUs after it.
func (r Result) serves(ctx context.Context, p plan.Pass) (gpuRange, bool) {
	if r.lead == nil || !r.gpus.maySuit(r.lead.standsFor, p.GPU) {
		return gpuRange{}, false
	}
	if r.lead.standsFor.Generation() == p.GPU.Generation() {
		return r.gpus, true
	}
	if r.headers == nil {
		return gpuRange{}, false
	}
	ofPrelude, alike := r.headers.ReadsAlike(ctx, r.usedWords, p)
	return gpuRange{min(r.gpus.beyondPrelude, ofPrelude), r.gpus.beyondPrelude}, alike
}

// leading runs the front end alone, so that the followers' back ends can run beside its own.
func (r Runner) leading(ctx context.Context, p plan.Pass) (Result, error) {
	asked, hashing := plugin.Options{Digest: r.scratch("digest")}, p
	hashing.Job, hashing.Reads = slices.Concat(p.Job, asked.Flags()), r.scratch("reads")
	result, err := r.FrontEnd(ctx, hashing)
	digest, _ := os.ReadFile(asked.Digest)
	result.lead = &lead{p, p.GPU, string(digest)}
	return result, err
}

// following takes all that a front end would give from the leader's.
func following(p plan.Pass, leader Result, gpus gpuRange) (result Result, err error) {
	from := leader.lead.pass
	for _, pair := range [][2]string{{from.Summary, p.Summary}, {from.Depfile, p.Depfile}} {
		if pair[1] != "" {
			contents, failure := os.ReadFile(pair[0])
			err = errors.Join(err, failure, os.WriteFile(pair[1], contents, 0o666))
		}
	}
	result = leader
	result.gpus, result.lead = gpus, &lead{from, p.GPU, leader.lead.digest}
	result.Events = []preamble.Event{{Subject: "front end of " + from.GPU.Virtual(), Outcome: preamble.Hit}}
	return result, err
}

// fromLead is the back end of a leader or of a follower. It gives the module's digest if the result is in the store.
func (r Runner) fromLead(ctx context.Context, p plan.Pass, from *lead) (result Result, module string, err error) {
	module = "quiet " + from.digest
	key, outputs := r.codeKey(p, module), []string{p.Output}
	if from.digest != "" && r.Results.Fetch(key, outputs) {
		return Result{Reused: true}, module, nil
	}
	loading := p
	loading.Module = from.pass.Module
	if result, err = r.BackEnd(ctx, loading); err != nil || len(result.Messages) > 0 || from.digest == "" {
		result, err = r.Whole(ctx, p) // which knows the messages' places
		return result, "", err
	}
	r.Results.Keep(key, outputs)
	return result, module, nil
}
