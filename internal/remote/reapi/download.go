package reapi

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"sync"

	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"golang.org/x/sync/errgroup"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"warpcc/internal/remote/wire"
)

// largestResult bounds the memory that a server can make the client take.
const largestResult = 1 << 30

var (
	errEvicted  = errors.New("the server has lost a file of the result")
	errCorrupt  = errors.New("a download does not match its digest")
	errTooLarge = errors.New("the result is too large")
)

// download is the blobs of one result, each checked against its digest.
type download struct {
	*call
	mutex sync.Mutex
	data  map[wire.Digest][]byte
}

// fetch downloads a result. The names of its files are only keys, and never become paths.
func (c *call) fetch(ctx context.Context, from *re.ActionResult, isWanted func(name string) bool) (*wire.Result, error) {
	d := &download{call: c, data: map[wire.Digest][]byte{}}
	files := slices.DeleteFunc(from.GetOutputFiles(), func(file *re.OutputFile) bool { return !isWanted(file.GetPath()) })
	stdout, stderr := d.want(from.GetStdoutDigest(), from.GetStdoutRaw()), d.want(from.GetStderrDigest(), from.GetStderrRaw())
	digests, size := map[string]wire.Digest{}, int64(0)
	for _, file := range files {
		if file.GetDigest() == nil {
			return nil, errCorrupt
		}
		digests[file.GetPath()] = d.want(file.GetDigest(), file.GetContents())
	}
	for _, digest := range append(slices.Collect(maps.Values(digests)), stdout, stderr) {
		if digest.Size < 0 || digest.Size == 0 && digest != wire.DigestOf(nil) {
			return nil, errCorrupt
		}
		if digest.Size > largestResult-size {
			return nil, errTooLarge
		}
		size += digest.Size
	}
	if err := d.complete(ctx); err != nil {
		return nil, err
	}
	result := &wire.Result{Status: int(from.GetExitCode()), Stdout: d.data[stdout], Stderr: d.data[stderr], Files: map[string][]byte{}}
	for name, digest := range digests {
		result.Files[name] = d.data[digest]
	}
	return result, nil
}

func (d *download) want(named *re.Digest, inline []byte) wire.Digest {
	digest := fromProto(named)
	if digest == (wire.Digest{}) {
		digest = wire.DigestOf(inline)
	}
	if _, known := d.data[digest]; !known {
		d.data[digest] = nil
		if len(inline) > 0 {
			_ = d.accept(digest, inline) // or it is downloaded
		}
	}
	return digest
}

func (d *download) accept(digest wire.Digest, data []byte) error {
	d.received.Add(int64(len(data)))
	if wire.DigestOf(data) != digest {
		return errCorrupt
	}
	d.mutex.Lock()
	defer d.mutex.Unlock()
	d.data[digest] = data
	return nil
}

func (d *download) lacking() []wire.Digest {
	return slices.DeleteFunc(slices.Collect(maps.Keys(d.data)), func(digest wire.Digest) bool { return int64(len(d.data[digest])) == digest.Size })
}

// complete streams whatever a batch has not brought.
func (d *download) complete(ctx context.Context) error {
	batches, _ := d.inBatches(d.lacking())
	for _, batch := range batches {
		if len(batch) > 1 && !d.readsNoBatch.Load() {
			if err := d.readBatch(ctx, batch); err != nil {
				return err
			}
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	for _, digest := range d.lacking() {
		group.Go(func() error { return d.read(ctx, digest) })
	}
	return group.Wait()
}

func (d *download) readBatch(ctx context.Context, digests []wire.Digest) error {
	request := &re.BatchReadBlobsRequest{InstanceName: d.instance, DigestFunction: hashing}
	for _, digest := range digests {
		request.Digests = append(request.Digests, toProto(digest))
	}
	reply, err := unary(ctx, d.client, d.storage().BatchReadBlobs, request)
	if status.Code(err) == codes.Unimplemented {
		d.readsNoBatch.Store(true)
		return nil
	}
	for _, each := range reply.GetResponses() {
		if digest := fromProto(each.GetDigest()); each.GetStatus().GetCode() == 0 && slices.Contains(digests, digest) {
			err = cmp.Or(err, d.accept(digest, each.GetData()))
		}
	}
	return err
}

// read starts a broken stream afresh, since Bazel's own server ignores an offset.
func (d *download) read(ctx context.Context, digest wire.Digest) error {
	var data []byte
	name := d.resource("blobs", digest.Hash, strconv.FormatInt(digest.Size, 10))
	err := d.retry(ctx, func() error {
		return d.watch(ctx, digest.Size, func(ctx context.Context, moved func()) error {
			reader, err := bytestream.NewByteStreamClient(d.connection).Read(ctx, &bytestream.ReadRequest{ResourceName: name})
			for data = data[:0]; err == nil && int64(len(data)) <= digest.Size; {
				var part *bytestream.ReadResponse
				part, err = reader.Recv()
				data = append(data, part.GetData()...)
				moved()
			}
			return err
		})
	})
	switch {
	case err == nil, errors.Is(err, io.EOF):
		return d.accept(digest, data)
	case status.Code(err) == codes.NotFound:
		return errEvicted
	default:
		return err
	}
}
