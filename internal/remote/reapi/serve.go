package reapi

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"warpcc/internal/remote/wire"
)

// Serve answers warpcc's requests. Their end, which also comes when warpcc is killed, cancels those under way.
func Serve(ctx context.Context, getenv func(string) string, requests io.Reader, replies io.Writer) error {
	var (
		decoder, encoder = json.NewDecoder(requests), json.NewEncoder(replies)
		first            wire.Request
	)
	if err := decoder.Decode(&first); err != nil || first.Hello == nil {
		return errors.New("only warpcc runs this program")
	}
	var (
		mutex   sync.Mutex
		running sync.WaitGroup
	)
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	send := func(reply wire.Reply) {
		mutex.Lock()
		defer mutex.Unlock()
		_ = encoder.Encode(reply) // warpcc is gone, and the requests will end
	}
	c, err := configure(getenv, *first.Hello)
	if err != nil {
		send(wire.Reply{ID: first.ID, Fault: &wire.FaultError{Text: err.Error(), Kind: err.Error(), Scope: wire.BadSetting}})
		return nil
	}
	greeted := sync.OnceValue(func() error { return c.greet(c.withHeaders(ctx, "capabilities")) })
	for request := first; ; {
		asked := request
		running.Go(func() { send(c.answer(ctx, asked, greeted())) })
		request = wire.Request{}
		if err := decoder.Decode(&request); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func configure(getenv func(string) string, hello wire.Hello) (*client, error) {
	if hello.Version != wire.Version {
		return nil, fmt.Errorf("%s belongs to another version of warpcc", wire.Program)
	}
	s, err := readSettings(getenv)
	if err != nil {
		return nil, err
	}
	c, err := dial(s)
	if err == nil {
		c.lock = hello.Lock
	}
	return c, err
}

func (c *client) answer(outer context.Context, request wire.Request, greeting error) wire.Reply {
	reply, this, err := wire.Reply{ID: request.ID, Server: c.offers}, &call{client: c}, greeting
	// A deadline would be sent to the server, which would report it in its own words.
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	defer time.AfterFunc(c.stepTimeout, func() {
		cancel(status.Errorf(codes.DeadlineExceeded, "a step was not done in %v (%s)", c.stepTimeout, stepTimeoutVariable))
	}).Stop()
	switch {
	case err != nil:
	case request.Lookup != nil:
		reply.Result, err = this.lookup(ctx, *request.Lookup)
	case request.Store != nil:
		err = this.store(ctx, request.Store.Key, request.Store.Result)
	case request.Execute != nil:
		reply.Result, err = this.execute(ctx, *request.Execute)
	}
	reply.Traffic = wire.Traffic{Sent: this.sent.Load(), Received: this.received.Load()}
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
		reply.Fault = &wire.FaultError{Text: c.url() + ": " + c.printable(describe(err)), Kind: kindOf(err), Scope: wire.EveryCall}
		if greeting == nil {
			reply.Fault.Scope = c.scopeOf(outer, err)
		}
	}
	return reply
}

func describe(err error) string {
	if failure, fromServer := status.FromError(err); fromServer {
		return fmt.Sprintf("%s (%v)", failure.Message(), failure.Code())
	}
	return err.Error()
}

func kindOf(err error) string {
	if errors.Is(err, errEvicted) || errors.Is(err, errCorrupt) {
		return err.Error()
	}
	return status.Code(err).String()
}

// scopeOf asks whether the server is still there. One whose disk or queue is full, or that wants credentials only
// for writing, still has results.
func (c *client) scopeOf(ctx context.Context, err error) wire.Scope {
	switch code := status.Code(err); {
	case errors.Is(err, c.silence()):
		return wire.EveryCall
	case code == codes.PermissionDenied, code == codes.Unimplemented, code == codes.Unauthenticated:
		return wire.ThisKind
	case errors.As(err, new(stepError)), code != codes.Unavailable && code != codes.DeadlineExceeded && code != codes.ResourceExhausted:
		return wire.ThisCall
	}
	if _, err := c.capabilities(c.withHeaders(ctx, "capabilities")); err != nil {
		return wire.EveryCall
	}
	return wire.ThisKind
}
