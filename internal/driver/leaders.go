package driver

import (
	"maps"
	"slices"

	"warpcc/internal/compile/pass"
	"warpcc/internal/plan"
)

// leaders says, by the indexes of steps, which front ends may take another's module.
type leaders struct {
	of       map[int]int  // for those that wait
	earliest map[int]bool // those that others could follow
}

func (e *execution) findLeaders() leaders {
	found := leaders{map[int]int{}, map[int]bool{}}
	for i, step := range e.steps.Steps {
		follower, isFrontEnd := step.Action.(plan.FrontEnd)
		if !isFrontEnd || follower.Leader == "" || otherHalf[plan.BackEnd](e, follower.Module) < 0 {
			continue
		}
		at := otherHalf[plan.FrontEnd](e, follower.Leader)
		if at < 0 || otherHalf[plan.BackEnd](e, follower.Leader) < 0 {
			continue
		}
		if found.earliest[at] = true; e.passes.IsWorthFollowing(e.steps.Steps[at].Action.(plan.FrontEnd).Pass, follower.Pass) {
			found.of[i] = at
		}
	}
	return found
}

func (e *execution) kinOf(p plan.Pass) pass.Kin {
	at := otherHalf[plan.FrontEnd](e, p.Module)
	kin := pass.Kin{HasOthers: e.leaders.earliest[at], IsFollowed: slices.Contains(slices.Collect(maps.Values(e.leaders.of)), at)}
	if leader, waits := e.leaders.of[at]; waits {
		kin.Leader = e.resultOf(leader)
	}
	return kin
}

func (e *execution) resultOf(step int) pass.Result {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	return e.records[step].Result
}
