package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/run"
)

// farewell is how long the helper has to cancel its steps.
const farewell = time.Second

// helper is a running warpcc-remote.
type helper struct {
	requests *os.File
	stop     context.CancelFunc
	ended    chan struct{}

	mutex   sync.Mutex // guards what follows
	waiting map[int]chan wire.Reply
	calls   int
}

func startHelper(ctx context.Context) (*helper, error) {
	self, _ := os.Executable()
	program := filepath.Join(filepath.Dir(self), wire.Program)
	if _, err := os.Stat(program); err != nil || self == "" {
		return nil, &wire.FaultError{Text: fmt.Sprintf("there is no %s beside %s", wire.Program, self), Kind: "absent", Scope: wire.BadSetting}
	}
	input, requests, err := os.Pipe()
	if err != nil {
		return nil, &wire.FaultError{Text: err.Error(), Scope: wire.EveryCall}
	}
	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	h := &helper{requests: requests, stop: stop, ended: make(chan struct{}), waiting: map[int]chan wire.Reply{}}
	replies, output := io.Pipe()
	go func() {
		// What gRPC logs could hold headers.
		_ = run.New(program).AttachTo(ctx, input, output, io.Discard)
		_ = errors.Join(input.Close(), output.Close())
	}()
	go h.listen(replies)
	return h, nil
}

func (h *helper) listen(replies io.ReadCloser) {
	defer close(h.ended)
	defer func() { _ = replies.Close() }()
	for decoder := json.NewDecoder(replies); ; {
		var reply wire.Reply
		if decoder.Decode(&reply) != nil {
			return
		}
		h.mutex.Lock()
		caller := h.waiting[reply.ID]
		delete(h.waiting, reply.ID)
		h.mutex.Unlock()
		if caller != nil {
			caller <- reply
		}
	}
}

func (h *helper) call(ctx context.Context, request wire.Request) (wire.Reply, error) {
	answer := make(chan wire.Reply, 1)
	h.mutex.Lock()
	h.calls++
	request.ID, h.waiting[h.calls] = h.calls, answer
	h.mutex.Unlock()
	// A File keeps each write whole. If it fails, the helper has ended.
	go func() { _ = json.NewEncoder(h.requests).Encode(request) }()
	select {
	case <-ctx.Done():
		return wire.Reply{}, ctx.Err()
	case <-h.ended:
		if len(answer) == 0 {
			return wire.Reply{}, &wire.FaultError{Text: wire.Program + " has ended", Kind: "ended", Scope: wire.EveryCall}
		}
	case reply := <-answer:
		answer <- reply
	}
	reply := <-answer
	if reply.Fault != nil {
		return reply, reply.Fault
	}
	return reply, nil
}

func (h *helper) close() {
	_ = h.requests.Close()
	defer h.stop()
	select {
	case <-h.ended:
	case <-time.After(farewell):
	}
}
