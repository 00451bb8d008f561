package run

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// mostAtOnce runs a process's worth of work in each of many jobs, which have all started by then.
func mostAtOnce(t *testing.T, locks string, pools ...Pool) int {
	t.Helper()
	const count = 8
	var (
		started, ended sync.WaitGroup
		mutex          sync.Mutex
		running        atomic.Int32
		most           int
	)
	started.Add(count * len(pools))
	job := Job{Do: func(ctx context.Context) error {
		started.Done()
		started.Wait()
		return inSlot(ctx, func() error {
			now := int(running.Add(1))
			defer running.Add(-1)
			time.Sleep(5 * time.Millisecond)
			mutex.Lock()
			defer mutex.Unlock()
			most = max(most, now)
			return nil
		})
	}}
	for _, pool := range pools {
		ended.Go(func() {
			ctx, wide := pool.ForProcesses(t.Context(), locks)
			if err := wide.Run(ctx, slices.Repeat([]Job{job}, count)); err != nil {
				t.Error(err)
			}
		})
	}
	ended.Wait()
	return most
}

func TestSlotsBoundProcessesAndNotJobs(t *testing.T) {
	if most := mostAtOnce(t, "", Pool{Limit: 1}); most != 1 {
		t.Errorf("%d ran at once under a limit of 1", most)
	}
	if most := mostAtOnce(t, t.TempDir(), Pool{Limit: 8}, Pool{Limit: 8}); most > runtime.NumCPU() {
		t.Errorf("%d ran at once on %d processors", most, runtime.NumCPU())
	}
}

func TestSlotsReturnMakesTokens(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	if _, err := New("mkfifo", []string{fifo}).Capture(t.Context()); err != nil {
		t.Skip(err)
	}
	pipe, err := os.OpenFile(fifo, os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = pipe.Close() }()
	_, _ = pipe.WriteString("+")
	if most := mostAtOnce(t, "", Pool{Limit: 8, Jobserver: &Jobserver{fifo}}); most > 2 {
		t.Errorf("%d ran at once with one token", most)
	}
	_, _ = pipe.WriteString(".")
	left := make([]byte, 8)
	if n, _ := pipe.Read(left); string(left[:n]) != "+." {
		t.Errorf("the pipe has %q", left[:n])
	}
}

func TestHelpersOfAllPoolsShareTheProcessors(t *testing.T) {
	const pools = 3
	locks, count := t.TempDir(), 4*runtime.NumCPU()
	var (
		ended         sync.WaitGroup
		mutex         sync.Mutex
		running, most int
	)
	change := func(by int) {
		mutex.Lock()
		defer mutex.Unlock()
		running += by
		most = max(most, running)
	}
	job := Job{Do: func(ctx context.Context) error {
		return Each(ctx, count, func(int) error {
			change(1)
			time.Sleep(5 * time.Millisecond)
			change(-1)
			return nil
		})
	}}
	for range pools {
		ended.Go(func() {
			if err := (Pool{Limit: count}).Run(SharingProcessors(t.Context(), func() string { return locks }), []Job{job}); err != nil {
				t.Error(err)
			}
		})
	}
	if ended.Wait(); most > pools+runtime.NumCPU() {
		t.Errorf("%d ran at once in %d pools on %d processors", most, pools, runtime.NumCPU())
	}
}
