package reapi

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

const (
	maxTries   = 4
	firstPause = 50 * time.Millisecond
)

// retry repeats what fails for a passing reason. Silence is not one: it has cost a timeout already.
func (c *client) retry(ctx context.Context, try func() error) error {
	for tries := 1; ; tries++ {
		err := try()
		if tries == maxTries || !isPassing(err) || !c.pause(ctx, tries, err) {
			return err
		}
	}
}

func isPassing(err error) bool {
	code := status.Code(err)
	return code == codes.Unavailable || code == codes.Aborted || code == codes.Internal || code == codes.ResourceExhausted
}

// pause waits longer after each try, or as long as the server asks. It reports whether to go on.
func (c *client) pause(ctx context.Context, tries int, err error) bool {
	wait := firstPause << (tries - 1)
	wait += rand.N(wait)
	for _, detail := range status.Convert(err).Details() {
		if asked, is := detail.(*errdetails.RetryInfo); is {
			if wait = asked.GetRetryDelay().AsDuration(); wait > c.timeout {
				return false
			}
		}
	}
	select {
	case <-time.After(wait):
		return true
	case <-ctx.Done():
		return false
	}
}

// unary makes a call with one answer.
func unary[Request, Reply proto.Message](ctx context.Context, c *client, method func(context.Context, Request, ...grpc.CallOption) (Reply, error), request Request) (reply Reply, err error) {
	err = c.retry(ctx, func() error {
		return c.watch(ctx, 0, func(ctx context.Context, _ func()) (err error) {
			reply, err = method(ctx, request)
			return err
		})
	})
	return reply, err
}

func (c *client) silence() error {
	return status.Errorf(codes.DeadlineExceeded, "no answer in %v", c.timeout)
}

// slowestRate, in bytes a second, is what a transfer must keep up once the timeout has passed.
const slowestRate = 100_000

// watch ends a transfer when it has not called moved for as long as the timeout, or has taken too long for its size.
func (c *client) watch(ctx context.Context, size int64, transfer func(ctx context.Context, moved func()) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := c.silence()
	crawl := status.Error(codes.DeadlineExceeded, "the connection is too slow")
	idle := time.AfterFunc(c.timeout, func() { cancel(silence) })
	defer idle.Stop()
	defer time.AfterFunc(2*c.timeout+time.Duration(size/slowestRate)*time.Second, func() { cancel(crawl) }).Stop()
	err := transfer(ctx, func() { idle.Reset(c.timeout) })
	if cause := context.Cause(ctx); err != nil && (errors.Is(cause, silence) || errors.Is(cause, crawl)) {
		return cause
	}
	return err
}
