package reapi

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"cloud.google.com/go/longrunning/autogen/longrunningpb"
	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warpcc/internal/remote/wire"
	"warpcc/tests/farm"
)

// session plays warpcc's part.
type session struct {
	t        *testing.T
	requests *io.PipeWriter
	replies  *json.Decoder
	hello    wire.Reply
}

func connect(t *testing.T, address string, variables ...string) *session {
	t.Helper()
	input, requests := io.Pipe()
	replies, output := io.Pipe()
	go func() {
		_ = Serve(t.Context(), environment(append([]string{"WARPCC_REMOTE=grpc://" + address, "WARPCC_REMOTE_TIMEOUT=2m"}, variables...)...), input, output)
		_ = output.Close()
	}()
	t.Cleanup(func() { _, _ = requests.Close(), replies.Close() })
	s := &session{t: t, requests: requests, replies: json.NewDecoder(replies)}
	s.hello = s.call(wire.Request{Hello: &wire.Hello{Version: wire.Version}})
	return s
}

func (s *session) call(request wire.Request) (reply wire.Reply) {
	s.t.Helper()
	_ = json.NewEncoder(s.requests).Encode(request)
	if err := s.replies.Decode(&reply); err != nil {
		s.t.Fatal(err)
	}
	return reply
}

// joining is an action that no server has seen, whose output is its inputs one after the other.
func joining(sizes ...int) (request wire.Request, want []byte) {
	action := &wire.Action{Args: []string{"/bin/sh", "-c", "cat in/* >out; echo said >&2"}, Outputs: []string{"out", "unwritten"}}
	for i, size := range sizes {
		data := bytes.Repeat([]byte(rand.Text()), size/26+1)
		action.Inputs, want = append(action.Inputs, wire.Input{Name: fmt.Sprintf("in/%03d", i), Data: data, Digest: wire.DigestOf(data)}), append(want, data...)
	}
	return wire.Request{Execute: action}, want
}

func (s *session) mustJoin(request wire.Request, want []byte) wire.Reply {
	s.t.Helper()
	reply := s.call(request)
	if reply.Fault != nil {
		s.t.Fatal(reply.Fault)
	}
	if got := reply.Result; !bytes.Equal(got.Files["out"], want) || len(got.Files) != 1 || string(got.Stderr) != "said\n" || got.Status != 0 {
		s.t.Fatalf("got status %d, %q, %d files, and %d of %d bytes", got.Status, got.Stderr, len(got.Files), len(got.Files["out"]), len(want))
	}
	return reply
}

func wantFault(t *testing.T, reply wire.Reply, scope wire.Scope, text string) {
	t.Helper()
	if reply.Fault == nil || reply.Fault.Scope != scope || !strings.Contains(reply.Fault.Text, text) || reply.Result != nil {
		t.Fatalf("got %#v, want %q for the %s", reply.Fault, text, scope)
	}
}

// on meddles with one type of message.
func on[Message proto.Message](meddle func(Message) error) farm.Meddler {
	return func(_ context.Context, message proto.Message) error {
		if typed, is := message.(Message); is {
			return meddle(typed)
		}
		return nil
	}
}

// breakAt fails the call in which the nth message of a type comes.
func breakAt[Message proto.Message](nth int32) farm.Meddler {
	return breakWith[Message](nth, codes.Unavailable)
}

func breakWith[Message proto.Message](nth int32, code codes.Code) farm.Meddler {
	var seen atomic.Int32
	return on(func(Message) error {
		if seen.Add(1) == nth {
			return status.Error(code, "cut")
		}
		return nil
	})
}

func TestAgainstBazel(t *testing.T) {
	server := farm.Start(t)
	for _, c := range []struct {
		name string
		test func(*testing.T, *farm.Server)
	}{
		{"sends once", sendsOnce}, {"turns", takesTurns}, {"limits", keepsLimits}, {"settings", sendsSettings}, {"keys", storesUnderKeys}, {"TLS", speaksTLS},
		{"broken streams", mendsBrokenStreams}, {"eviction", mendsEviction}, {"bad results", refusesBadResults},
		{"scopes", tellsWhatAFaultBefalls}, {"silence", givesUpOnSilence}, {"cancel", cancels}, {"killed", survivesKill}, // the last, for that reason
	} {
		t.Run(c.name, func(t *testing.T) { c.test(t, server) })
	}
}

func sendsOnce(t *testing.T, server *farm.Server) {
	s := connect(t, server.Address)
	request, want := joining(10, 5<<20)
	if first := s.mustJoin(request, want); first.Result.WasCached || first.Traffic.Sent < int64(len(want)) {
		t.Errorf("the first run: %+v", first.Traffic)
	}
	if again := s.mustJoin(request, want); !again.Result.WasCached || again.Traffic.Sent != 0 {
		t.Errorf("the same again: %+v", again.Traffic)
	}
	request.Execute.Args = append(request.Execute.Args, "another")
	if other := s.mustJoin(request, want); other.Result.WasCached || other.Traffic.Sent > 1000 {
		t.Errorf("another action with the same inputs: %+v", other.Traffic)
	}
}

func takesTurns(t *testing.T, server *farm.Server) {
	dir, proxy := t.TempDir(), server.Proxy(t, nil)
	request, _ := joining(2 << 20)
	input := &request.Execute.Inputs[0]
	input.Path = filepath.Join(dir, "large")
	if err := os.WriteFile(input.Path, input.Data, 0o666); err != nil {
		t.Fatal(err)
	}
	input.Data = nil
	var running sync.WaitGroup
	for range 4 {
		c, err := configure(environment("WARPCC_REMOTE=grpc://"+proxy.Address, "WARPCC_REMOTE_TIMEOUT=2m"), wire.Hello{Version: wire.Version, Lock: filepath.Join(dir, "lock")})
		if err != nil {
			t.Fatal(err)
		}
		running.Go(func() {
			if reply := c.answer(t.Context(), request, c.greet(c.withHeaders(t.Context(), ""))); reply.Fault != nil {
				t.Error(reply.Fault)
			}
		})
	}
	if running.Wait(); proxy.Calls("Write") != 1 {
		t.Errorf("the file was sent %d times", proxy.Calls("Write"))
	}
}

func keepsLimits(t *testing.T, server *farm.Server) {
	const limit = 10_000
	proxy := server.Proxy(t, func(_ context.Context, message proto.Message) error {
		if offered, is := message.(*re.ServerCapabilities); is {
			offered.CacheCapabilities.MaxBatchTotalSizeBytes, offered.CacheCapabilities.MaxCasBlobSizeBytes = limit, 2*limit
		}
		if batch, is := message.(*re.BatchUpdateBlobsRequest); is && proto.Size(batch) > limit {
			return status.Error(codes.InvalidArgument, "too large")
		}
		return nil
	})
	connect(t, proxy.Address).mustJoin(joining(4000, 4000, 4000, 4000, 4000, limit))
	tooLarge, _ := joining(2 * limit)
	wantFault(t, connect(t, proxy.Address).call(tooLarge), wire.ThisCall, "no file of more than 20000 bytes")
	if batches, streams := proxy.Calls("BatchUpdateBlobs"), proxy.Calls("Write"); batches != 3 || streams != 1 {
		t.Errorf("%d batches and %d streams", batches, streams)
	}
}

func sendsSettings(t *testing.T, server *farm.Server) {
	proxy := server.Proxy(t, func(ctx context.Context, message proto.Message) error {
		if got := metadata.ValueFromIncomingContext(ctx, "authorization"); len(got) != 1 || got[0] != "Bearer sesame" {
			return status.Errorf(codes.Unauthenticated, "%q will not do", got)
		}
		if named, is := message.(interface{ GetInstanceName() string }); is && named.GetInstanceName() != "a/b" {
			return status.Errorf(codes.InvalidArgument, "%T has no instance", message)
		}
		if named, is := message.(interface {
			GetInstanceName() string
			GetDigestFunction() re.DigestFunction_Value
		}); is && named.GetDigestFunction() != re.DigestFunction_SHA256 {
			return status.Errorf(codes.InvalidArgument, "%T leaves the hash to the server", message)
		}
		if read, is := message.(*bytestream.ReadRequest); is && !strings.HasPrefix(read.ResourceName, "a/b/blobs/") {
			return status.Error(codes.InvalidArgument, read.ResourceName)
		}
		return nil
	})
	s := connect(t, proxy.Address, "WARPCC_REMOTE_HEADERS=Authorization=Bearer sesame", "WARPCC_REMOTE_INSTANCE=a/b", "WARPCC_REMOTE_PLATFORM=pool=x,os=linux")
	reply := s.call(wire.Request{Execute: &wire.Action{Args: []string{"/bin/sh", "-c", "echo $BAZEL_REMOTE_PLATFORM; exit 3"}}})
	if reply.Fault != nil || string(reply.Result.Stdout) != "os=linux,pool=x\n" || reply.Result.Status != 3 {
		t.Fatalf("got %+v, %v", reply.Result, reply.Fault)
	}
	wantFault(t, connect(t, proxy.Address, "WARPCC_REMOTE_HEADERS=Authorization=Bearer barley").hello, wire.EveryCall, `["***"] will not do`)
}

func storesUnderKeys(t *testing.T, server *farm.Server) {
	key := rand.Text()
	store := wire.Request{Store: &wire.Store{Key: key, Result: wire.Result{Stderr: []byte("said\n"), Files: map[string][]byte{"out": []byte(key)}}}}
	proxy := server.Proxy(t, nil)
	reader := connect(t, proxy.Address, "WARPCC_REMOTE_MODE=read-only")
	if reply := reader.call(wire.Request{Lookup: &key}); reply.Result != nil || reply.Fault != nil {
		t.Fatalf("a new key gives %+v", reply)
	}
	execute, _ := joining(1)
	wantFault(t, reader.call(store), wire.ThisKind, "may not")
	wantFault(t, reader.call(execute), wire.ThisKind, "may not")
	if reply := connect(t, server.Address, "WARPCC_REMOTE_MODE=cache").call(store); reply.Fault != nil || reply.Server.Executes {
		t.Fatalf("storing gives %+v", reply)
	}
	reader.mustJoin(wire.Request{Lookup: &key}, []byte(key))
	if n := proxy.Calls("FindMissingBlobs") + proxy.Calls("UpdateActionResult") + proxy.Calls("Execute"); n > 0 {
		t.Errorf("the read-only client made %d other calls", n)
	}
}

func mendsBrokenStreams(t *testing.T, server *farm.Server) {
	for _, meddle := range []farm.Meddler{breakAt[*bytestream.WriteRequest](3), breakAt[*re.BatchUpdateBlobsResponse](1), breakAt[*re.FindMissingBlobsRequest](1)} {
		connect(t, server.Proxy(t, meddle).Address).mustJoin(joining(10, 2<<20))
	}
	connect(t, server.Proxy(t, breakAt[*bytestream.ReadResponse](5)).Address).mustJoin(joining(1 << 20))

	// The first message names the operation, and the second ends it. By then the server has forgotten it.
	for _, code := range []codes.Code{codes.Unavailable, codes.DeadlineExceeded} {
		proxy := server.Proxy(t, breakWith[*longrunningpb.Operation](2, code))
		connect(t, proxy.Address).mustJoin(joining(10))
		if waits := proxy.Calls("WaitExecution"); waits != 1 {
			t.Errorf("%d calls of WaitExecution after %v", waits, code)
		}
	}
}

func mendsEviction(t *testing.T, server *farm.Server) {
	request, want := joining(10, 10)
	var evicted atomic.Int32
	s := connect(t, server.Proxy(t, on(func(*re.ExecuteRequest) error {
		if evicted.Load() == 0 {
			evicted.Add(int32(server.Evict(string(request.Execute.Inputs[0].Data))))
		}
		return nil
	})).Address)
	s.mustJoin(request, want)
	if inputs, outputs := evicted.Load(), server.Evict(string(want)); inputs != 1 || outputs != 1 {
		t.Fatalf("%d inputs and %d outputs were evicted", inputs, outputs)
	}
	if s.mustJoin(request, want).Result.WasCached {
		t.Error("the action did not run again")
	}
}

func refusesBadResults(t *testing.T, server *farm.Server) {
	request, want := joining(10)
	connect(t, server.Address).mustJoin(request, want)
	through := func(meddle farm.Meddler) *session { return connect(t, server.Proxy(t, meddle).Address) }
	resized := func(size int64) farm.Meddler {
		return on(func(result *re.ActionResult) error { result.OutputFiles[0].Digest.SizeBytes = size; return nil })
	}
	wantFault(t, through(on(func(part *bytestream.ReadResponse) error { part.Data[0]++; return nil })).call(request), wire.ThisCall, "does not match")
	wantFault(t, through(resized(0)).call(request), wire.ThisCall, "does not match")
	wantFault(t, through(resized(-1)).call(request), wire.ThisCall, "does not match")
	wantFault(t, through(resized(1<<62)).call(request), wire.ThisCall, "too large")
	through(on(func(result *re.ActionResult) error {
		result.OutputFiles[0].Contents = []byte("something else")
		result.OutputFiles = append(result.OutputFiles, &re.OutputFile{Path: "../beside", Digest: result.OutputFiles[0].Digest})
		return nil
	})).mustJoin(request, want)
	through(on(func(result *re.ActionResult) error { result.ExitCode = 137; return nil })).mustJoin(request, want)
}

func tellsWhatAFaultBefalls(t *testing.T, server *farm.Server) {
	for _, code := range []codes.Code{codes.Unauthenticated, codes.ResourceExhausted} {
		proxy := server.Proxy(t, on(func(*re.BatchUpdateBlobsRequest) error { return status.Error(code, "no writing") }))
		wantFault(t, connect(t, proxy.Address).call(wire.Request{Store: &wire.Store{Key: rand.Text()}}), wire.ThisKind, "no writing")
	}
	proxy := server.Proxy(t, on(func(operation *longrunningpb.Operation) error {
		if !operation.Done {
			return nil
		}
		return operation.GetResponse().MarshalFrom(&re.ExecuteResponse{Status: status.New(codes.DeadlineExceeded, "ran too long").Proto()})
	}))
	request, _ := joining(1)
	wantFault(t, connect(t, proxy.Address).call(request), wire.ThisCall, "ran too long (DeadlineExceeded)")
}

func sleeping() wire.Request {
	return wire.Request{Execute: &wire.Action{Args: []string{"/bin/sh", "-c", "sleep 20", rand.Text()}}}
}

func givesUpOnSilence(t *testing.T, server *farm.Server) {
	wantFault(t, connect(t, farm.FreeAddress(t)).hello, wire.EveryCall, "refused")
	hanging := func(ctx context.Context, _ proto.Message) error { <-ctx.Done(); return ctx.Err() }
	wantFault(t, connect(t, server.Proxy(t, hanging).Address, "WARPCC_REMOTE_TIMEOUT=100ms").hello, wire.EveryCall, "no answer in 100ms")
	wantFault(t, connect(t, server.Address, "WARPCC_REMOTE_STEP_TIMEOUT=100ms").call(sleeping()), wire.ThisKind, "not done in 100ms")

	var isFrozen atomic.Bool
	freezing := server.Proxy(t, func(ctx context.Context, message proto.Message) error {
		if _, is := message.(*re.ExecuteRequest); is || isFrozen.Load() {
			isFrozen.Store(true)
			return hanging(ctx, message)
		}
		return nil
	})
	wantFault(t, connect(t, freezing.Address, "WARPCC_REMOTE_TIMEOUT=1s").call(sleeping()), wire.EveryCall, "no answer in 1s")
}

func cancels(t *testing.T, server *farm.Server) {
	var s *session
	var seen atomic.Int32
	// Once the client joins the operation again, it surely knows its name.
	proxy := server.Proxy(t, func(_ context.Context, message proto.Message) error {
		switch message := message.(type) {
		case *longrunningpb.Operation:
			if message.Done && seen.Add(1) == 1 {
				return status.Error(codes.Unavailable, "cut")
			}
		case *re.WaitExecutionRequest:
			_ = s.requests.Close()
			<-t.Context().Done()
		}
		return nil
	})
	s = connect(t, proxy.Address)
	request, _ := joining(1)
	if reply := s.call(request); reply.Fault == nil || proxy.Calls("CancelOperation") != 1 {
		t.Errorf("got %+v, and %d calls of CancelOperation", reply, proxy.Calls("CancelOperation"))
	}
}

func survivesKill(t *testing.T, server *farm.Server) {
	proxy := server.Proxy(t, on(func(*longrunningpb.Operation) error { server.Kill(); return nil }))
	wantFault(t, connect(t, proxy.Address).call(sleeping()), wire.EveryCall, "Unavailable")
}
