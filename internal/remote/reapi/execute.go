package reapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/durationpb"

	"warpcc/internal/remote/wire"
)

// cancelTimeout is all that Ctrl-C waits for a server.
const cancelTimeout = 500 * time.Millisecond

// execute runs an action, unless the server has its result.
func (c *call) execute(ctx context.Context, action wire.Action) (*wire.Result, error) {
	if !c.offers.Executes {
		return nil, status.Error(codes.PermissionDenied, "steps may not be run")
	}
	all := blobs{}
	digest, err := all.addAction(action, c.platform, durationpb.New(c.stepTimeout))
	if err != nil {
		return nil, err
	}
	ctx = c.withHeaders(ctx, digest.Hash)
	isWanted := func(name string) bool { return slices.Contains(action.Outputs, name) }
	result, err := c.cached(ctx, digest, isWanted)
	// A failure that a server has kept may have been that worker's alone.
	isSpoilt := errors.Is(err, errEvicted) || result != nil && result.Status != 0
	request := &re.ExecuteRequest{InstanceName: c.instance, DigestFunction: hashing, ActionDigest: digest, SkipCacheLookup: isSpoilt}
	if !isSpoilt && (result != nil || err != nil) {
		return result, err
	}
	// A second round mends the eviction of an input or an output.
	for round := 1; ; round++ {
		if err := c.upload(ctx, all); err != nil {
			return nil, err
		}
		response, err := c.run(ctx, request)
		if err == nil {
			if result, err = c.fetch(ctx, response.GetResult(), isWanted); err == nil {
				result.WasCached = response.GetCachedResult()
				return result, nil
			}
		}
		named, lacksInput := missingInputs(err, all)
		if round == 2 || !lacksInput && !errors.Is(err, errEvicted) {
			return nil, err
		}
		if err := c.send(ctx, all, named); err != nil {
			return nil, err
		}
		request.SkipCacheLookup = true
	}
}

// missingInputs reads the failure of an action whose inputs are not all there. Bazel's own server calls it NOT_FOUND.
func missingInputs(err error, all blobs) (named []wire.Digest, is bool) {
	subjects := map[string]bool{}
	for _, detail := range status.Convert(err).Details() {
		failure, _ := detail.(*errdetails.PreconditionFailure)
		for _, violation := range failure.GetViolations() {
			subjects[violation.GetSubject()] = violation.GetType() == "MISSING"
		}
	}
	for digest := range all {
		if subjects[fmt.Sprintf("blobs/%s/%d", digest.Hash, digest.Size)] {
			named = append(named, digest)
		}
	}
	return named, status.Code(err) == codes.FailedPrecondition || status.Code(err) == codes.NotFound
}

// operation is one request to execute.
type operation struct {
	*call
	request *re.ExecuteRequest
	name    string // once the server has given one
}

// run waits for an operation's end, for as long as the server shows that it is alive.
func (c *call) run(outer context.Context, request *re.ExecuteRequest) (response *re.ExecuteResponse, err error) {
	ctx, cancel := context.WithCancelCause(outer)
	defer cancel(nil)
	go func() { cancel(c.keepAsking(ctx)) }()
	o := operation{call: c, request: request}
	err = c.retry(ctx, func() (err error) {
		response, err = o.follow(ctx)
		return err
	})
	if err != nil {
		err = cmp.Or(context.Cause(ctx), err)
		o.abandon(outer)
	}
	return response, err
}

// keepAsking returns when the server no longer answers. A stream is silent for as long as a step runs, and servers
// hang up on clients that send pings.
func (c *client) keepAsking(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(c.timeout):
		}
		if _, err := c.capabilities(ctx); status.Code(err) == codes.DeadlineExceeded {
			return err
		}
	}
}

// follow starts the operation or joins it again, until it is done or a stream brings nothing.
func (o *operation) follow(ctx context.Context) (*re.ExecuteResponse, error) {
	execution := re.NewExecutionClient(o.connection)
	for {
		var (
			stream    grpc.ServerStreamingClient[longrunningpb.Operation]
			err       error
			isJoining = o.name != ""
			isHeard   bool
		)
		if isJoining {
			stream, err = execution.WaitExecution(ctx, &re.WaitExecutionRequest{Name: o.name})
		} else {
			stream, err = execution.Execute(ctx, o.request)
		}
		for err == nil {
			var state *longrunningpb.Operation
			if state, err = stream.Recv(); state.GetDone() {
				o.name = ""
				return outcome(state)
			} else if state.GetName() != "" {
				o.name, isHeard = state.GetName(), true
			}
		}
		switch code := status.Code(err); {
		case isJoining && (code == codes.NotFound || code == codes.Unimplemented):
			o.name = ""
			return nil, status.Error(codes.Aborted, "the server has forgotten a step")
		case errors.Is(err, io.EOF):
			err = status.Error(codes.Unavailable, "the server hung up on a step")
		}
		// Proxies cut long streams, each with a code of its own, so a break after news is no failed try.
		isCut := isPassing(err) || slices.Contains([]codes.Code{codes.DeadlineExceeded, codes.Canceled, codes.Unknown}, status.Code(err))
		if !isHeard || !isCut || !o.pause(ctx, 1, err) {
			return nil, err
		}
	}
}

func outcome(state *longrunningpb.Operation) (*re.ExecuteResponse, error) {
	if err := status.ErrorProto(state.GetError()); err != nil {
		return nil, err
	}
	response := &re.ExecuteResponse{}
	if state.GetResponse().UnmarshalTo(response) != nil || response.GetResult() == nil && response.GetStatus().GetCode() == 0 {
		return nil, errors.New("the server ended a step without a result")
	}
	if response.GetStatus().GetCode() != 0 {
		return nil, stepError{status.FromProto(response.GetStatus())}
	}
	return response, nil
}

// stepError is what befell one step, such as too little memory, and says nothing of the next.
type stepError struct{ status *status.Status }

func (e stepError) Error() string { return e.status.String() }

// GRPCStatus is for package status.
func (e stepError) GRPCStatus() *status.Status { return e.status }

// abandon spares a worker the rest of a step, if the server can cancel one.
func (o *operation) abandon(ctx context.Context) {
	if o.name == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer cancel()
	_, _ = longrunningpb.NewOperationsClient(o.connection).CancelOperation(ctx, &longrunningpb.CancelOperationRequest{Name: o.name})
}
