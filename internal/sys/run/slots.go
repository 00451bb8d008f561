package run

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/gofrs/flock"
)

const (
	// jobsInFlight bounds jobs that may each be waiting for another machine.
	jobsInFlight = 256
	slotPoll     = 20 * time.Millisecond
)

// slots hold a pool's bounds for processes, in place of jobs.
type slots struct {
	room      chan struct{}
	own       chan struct{} // the slot that make has given this process
	jobserver *Jobserver
	locks     string
}

type slotsKey struct{}

// ForProcesses gives a pool whose jobs hold a slot only while they run a process under the new context. All who name
// the same directory of locks also share one slot for each processor, since such a build starts far more compiles.
func (p Pool) ForProcesses(ctx context.Context, locks string) (context.Context, Pool) {
	s := &slots{room: make(chan struct{}, max(p.Limit, 1)), own: make(chan struct{}, 1), jobserver: p.Jobserver, locks: locks}
	return context.WithValue(ctx, slotsKey{}, s), Pool{Limit: jobsInFlight}
}

// inSlot does not call do if the context ends first.
func inSlot(ctx context.Context, do func() error) error {
	s, isBounded := ctx.Value(slotsKey{}).(*slots)
	if !isBounded {
		return do()
	}
	select {
	case s.room <- struct{}{}:
		defer func() { <-s.room }()
	case <-ctx.Done():
	}
	defer s.takeToken(ctx)()
	defer takeProcessor(ctx, s.locks)()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return do()
}

func (s *slots) takeToken(ctx context.Context) (release func()) {
	purse := &tokenPurse{server: s.jobserver}
	for !purse.cover(1) && ctx.Err() == nil {
		if len(s.own) > 0 {
			purse.ask()
		}
		var again <-chan time.Time // in case another job has just taken this process's own slot
		if purse.arriving == nil {
			again = time.After(slotPoll)
		}
		select {
		case s.own <- struct{}{}:
			purse.close()
			return func() { <-s.own }
		case token, ok := <-purse.arriving:
			purse.take(token, ok)
		case <-again:
		case <-ctx.Done():
		}
	}
	return purse.close
}

// takeProcessor does without a lock where there can be none.
func takeProcessor(ctx context.Context, locks string) (release func()) {
	for locks != "" && ctx.Err() == nil {
		for _, processor := range rand.Perm(runtime.NumCPU()) {
			lock := flock.New(filepath.Join(locks, "slot-"+strconv.Itoa(processor)))
			if locked, err := lock.TryLock(); locked || err != nil {
				return func() { _ = lock.Unlock() }
			}
		}
		time.Sleep(slotPoll)
	}
	return func() {}
}
