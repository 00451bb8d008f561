package remote

import (
	"testing"
	"time"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
)

func TestOneCompileTriesAgainAfterEachRest(t *testing.T) {
	t.Setenv("WARPCC_REMOTE", "grpc://farm.invalid:1")
	f := Open(cache.Open(t.TempDir(), cache.DefaultLimit), "", t.TempDir(), nil)
	wait := func(time time.Duration) {
		f.changeHistory(func(h history) {
			i := h.Outages[executions]
			i.Seen, i.Retried = i.Seen.Add(-time), i.Retried.Add(-time)
			h.Outages[executions] = i
		})
	}
	want := func(when string, states ...bool) {
		t.Helper()
		for i, state := range states {
			if got := f.checkOutage(executions); (got.outage != "") != state {
				t.Errorf("%s, compile %d finds %+v", when, i, got)
			}
		}
	}
	const cost = 15 * time.Minute
	fail := func(text string) (isNews bool) {
		return f.note(&wire.FaultError{Text: text, Kind: "slow"}, cost, executions)
	}
	want("at first", false)
	if !fail("one step") || fail("another") {
		t.Error("the first failure alone should be news")
	}
	want("after a failure", true, true)
	if f.checkOutage(lookups) != (standing{}) {
		t.Error("results are no longer looked up")
	}
	wait(rest)
	want("after a rest", false, true)
	wait(cost)
	want("while the retry may yet fail", true)
	if fail("a third") {
		t.Error("a failed retry is news")
	}
	wait(rest)
	if f.outageOf(executions) != "" {
		t.Error("no compile tries again")
	}
	want("during that try", true)
	f.succeed(executions)
	want("once it has succeeded", false, false)
}
