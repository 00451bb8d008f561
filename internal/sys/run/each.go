package run

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// offer is work that a running job shares with its pool's idle slots.
type offer struct {
	help    func()
	helpers int // how many could be of use
}

type (
	offersKey struct{}
	locksKey  struct{}
)

// SharingProcessors gives the helpers of all who name the same directory of locks one slot for each processor between
// them. Ninja starts a compile for each processor, and each would otherwise start as many helpers.
func SharingProcessors(ctx context.Context, locks func() string) context.Context {
	return context.WithValue(ctx, locksKey{}, sync.OnceValue(locks))
}

// Each calls do for every index below count. Within a pool's job, the pool's idle slots help. It returns the error
// of the lowest index that failed.
func Each(ctx context.Context, count int, do func(index int) error) error {
	var (
		next atomic.Int64
		left sync.WaitGroup
		errs = make([]error, count)
	)
	left.Add(count)
	work := func() {
		for index := int(next.Add(1) - 1); index < count; index = int(next.Add(1) - 1) {
			if errs[index] = ctx.Err(); errs[index] == nil {
				errs[index] = do(index)
			}
			left.Done()
		}
	}
	unclaimed, allClaimed := context.WithCancel(ctx)
	var asking sync.Mutex // so that one helper polls
	help := func() {
		if locks, isShared := ctx.Value(locksKey{}).(func() string); isShared {
			asking.Lock()
			defer takeProcessor(unclaimed, locks())()
			asking.Unlock()
		}
		work()
	}
	if offers, isInPool := ctx.Value(offersKey{}).(chan offer); isInPool && count > 1 {
		offers <- offer{help, count - 1}
	}
	work()
	allClaimed()
	left.Wait()
	return cmp.Or(errs...)
}
