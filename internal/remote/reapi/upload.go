package reapi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"time"

	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"github.com/gofrs/flock"
	"golang.org/x/sync/errgroup"
	"google.golang.org/genproto/googleapis/bytestream"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warpcc/internal/remote/wire"
)

const (
	entryOverhead = 128 // bytes of a message for each digest in it
	chunkSize     = 256 << 10
	// largestBatch can go up within the timeout on a slow line.
	largestBatch = 1 << 20
	transfers    = 4 // at once, for one call
	// largeUpload is worth waiting for, in case another compile is sending the same.
	largeUpload = 1 << 20
	lockPoll    = 50 * time.Millisecond
)

// blobs are what an action or a result refers to.
type blobs map[wire.Digest]wire.Input

func toProto(d wire.Digest) *re.Digest { return &re.Digest{Hash: d.Hash, SizeBytes: d.Size} }
func fromProto(d *re.Digest) wire.Digest {
	return wire.Digest{Hash: d.GetHash(), Size: d.GetSizeBytes()}
}

func (b blobs) add(data []byte) *re.Digest {
	digest := wire.DigestOf(data)
	b[digest] = wire.Input{Digest: digest, Data: data}
	return toProto(digest)
}

func (b blobs) addMessage(message proto.Message) (*re.Digest, error) {
	data, err := proto.MarshalOptions{Deterministic: true}.Marshal(message)
	return b.add(data), err
}

// upload sends those blobs that the server lacks. The compiles of a build need the same large files, so they take turns.
func (c *call) upload(ctx context.Context, all blobs) (err error) {
	lock := flock.New(c.lock)
	defer func() { _ = lock.Unlock() }()
	for missing := slices.Collect(maps.Keys(all)); ; {
		if missing, err = c.findMissing(ctx, missing); err != nil {
			return err
		}
		if c.blobLimit > 0 && slices.ContainsFunc(missing, func(d wire.Digest) bool { return d.Size > c.blobLimit }) {
			return status.Errorf(codes.InvalidArgument, "the server takes no file of more than %d bytes", c.blobLimit)
		}
		if lock.Locked() || all.sizeOfFiles(missing) < largeUpload {
			return c.send(ctx, all, missing)
		}
		isOwnTurn, err := lock.TryLock()
		if err != nil {
			return c.send(ctx, all, missing)
		}
		if !isOwnTurn { // those who waited ask side by side, or a dead server would fail them one after the other
			_, _ = lock.TryLockContext(ctx, lockPoll)
			_ = lock.Unlock()
		}
	}
}

func (b blobs) sizeOfFiles(digests []wire.Digest) (size int64) {
	for _, digest := range digests {
		if b[digest].Path != "" {
			size += digest.Size
		}
	}
	return size
}

func (c *call) findMissing(ctx context.Context, digests []wire.Digest) (missing []wire.Digest, err error) {
	digests = slices.DeleteFunc(digests, func(d wire.Digest) bool { return d.Size == 0 }) // every server has that one
	for part := range slices.Chunk(digests, largestBatch/entryOverhead) {
		request, asked := &re.FindMissingBlobsRequest{InstanceName: c.instance, DigestFunction: hashing}, map[wire.Digest]bool{}
		for _, digest := range part {
			request.BlobDigests, asked[digest] = append(request.BlobDigests, toProto(digest)), true
		}
		reply, err := unary(ctx, c.client, c.storage().FindMissingBlobs, request)
		if err != nil {
			return nil, err
		}
		for _, named := range reply.GetMissingBlobDigests() {
			if digest := fromProto(named); asked[digest] {
				missing, asked[digest] = append(missing, digest), false
			}
		}
	}
	return missing, nil
}

func (c *client) storage() re.ContentAddressableStorageClient {
	return re.NewContentAddressableStorageClient(c.connection)
}

// inBatches groups the blobs that fit in a message, and leaves the others to be streamed.
func (c *client) inBatches(digests []wire.Digest) (batches [][]wire.Digest, large []wire.Digest) {
	var room int64
	limit := min(c.batchLimit, largestBatch)
	for _, digest := range digests {
		size := digest.Size + entryOverhead
		if size > limit {
			large = append(large, digest)
			continue
		}
		if size > room {
			batches, room = append(batches, nil), limit
		}
		batches[len(batches)-1], room = append(batches[len(batches)-1], digest), room-size
	}
	return batches, large
}

func (c *call) send(ctx context.Context, all blobs, digests []wire.Digest) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(transfers)
	batches, large := c.inBatches(digests)
	for _, digest := range large {
		group.Go(func() error { return c.stream(ctx, all[digest]) })
	}
	for _, batch := range batches {
		group.Go(func() error { return c.sendBatch(ctx, all, batch) })
	}
	return group.Wait()
}

func open(blob wire.Input) (io.ReaderAt, func(), error) {
	if blob.Data != nil || blob.Path == "" {
		return bytes.NewReader(blob.Data), func() {}, nil
	}
	file, err := os.Open(blob.Path)
	return file, func() { _ = file.Close() }, err
}

func changed(blob wire.Input) error { return fmt.Errorf("%s changed during the compile", blob.Path) }

func contents(blob wire.Input) ([]byte, error) {
	if blob.Data != nil || blob.Path == "" {
		return blob.Data, nil
	}
	data, err := os.ReadFile(blob.Path)
	if err == nil && wire.DigestOf(data) != blob.Digest {
		err = changed(blob)
	}
	return data, err
}

// sendBatch tries again with just those blobs that failed.
func (c *call) sendBatch(ctx context.Context, all blobs, digests []wire.Digest) error {
	request := &re.BatchUpdateBlobsRequest{InstanceName: c.instance, DigestFunction: hashing}
	for _, digest := range digests {
		data, err := contents(all[digest])
		if err != nil {
			return err
		}
		request.Requests = append(request.Requests, &re.BatchUpdateBlobsRequest_Request{Digest: toProto(digest), Data: data})
	}
	return c.retry(ctx, func() error {
		return c.watch(ctx, 0, func(ctx context.Context, _ func()) error {
			reply, err := c.storage().BatchUpdateBlobs(ctx, request)
			if err != nil {
				return err
			}
			for _, each := range request.Requests {
				c.sent.Add(int64(len(each.Data)))
			}
			failed := map[wire.Digest]bool{}
			for _, each := range reply.GetResponses() {
				if refusal := status.ErrorProto(each.GetStatus()); refusal != nil {
					failed[fromProto(each.GetDigest())], err = true, refusal
				}
			}
			if !failed[wire.Digest{}] { // Bazel's own server does not say which
				request.Requests = slices.DeleteFunc(request.Requests, func(each *re.BatchUpdateBlobsRequest_Request) bool { return !failed[fromProto(each.Digest)] })
			}
			return err
		})
	})
}

// stream sends a large blob, which the server checks against its digest. After a break it goes on from what has arrived.
func (c *call) stream(ctx context.Context, blob wire.Input) error {
	source, done, err := open(blob)
	if err != nil {
		return err
	}
	defer done()
	streams, name := bytestream.NewByteStreamClient(c.connection), ""
	return c.retry(ctx, func() error {
		return c.watch(ctx, blob.Digest.Size, func(ctx context.Context, moved func()) error {
			var offset int64
			if name != "" {
				state, _ := streams.QueryWriteStatus(ctx, &bytestream.QueryWriteStatusRequest{ResourceName: name})
				if state.GetComplete() {
					return nil
				}
				offset = state.GetCommittedSize()
			}
			if offset <= 0 || offset >= blob.Digest.Size {
				offset, name = 0, c.resource("uploads", newUUID(), "blobs", blob.Digest.Hash, strconv.FormatInt(blob.Digest.Size, 10))
			}
			return c.write(ctx, name, blob, io.NewSectionReader(source, offset, blob.Digest.Size-offset), moved)
		})
	})
}

// write sends the end of a blob.
func (c *call) write(ctx context.Context, name string, blob wire.Input, rest *io.SectionReader, moved func()) error {
	offset := blob.Digest.Size - rest.Size()
	writer, err := bytestream.NewByteStreamClient(c.connection).Write(ctx)
	if err != nil {
		return err
	}
	for first := name; offset < blob.Digest.Size; first = "" {
		data := make([]byte, min(chunkSize, blob.Digest.Size-offset))
		if _, err := io.ReadFull(rest, data); err != nil {
			return changed(blob)
		}
		end := offset + int64(len(data))
		// The server ends the stream early if someone else has sent the blob.
		if err := writer.Send(&bytestream.WriteRequest{ResourceName: first, WriteOffset: offset, Data: data, FinishWrite: end == blob.Digest.Size}); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		c.sent.Add(int64(len(data)))
		offset = end
		moved()
	}
	reply, err := writer.CloseAndRecv()
	if err == nil && reply.GetCommittedSize() != blob.Digest.Size {
		err = status.Error(codes.Aborted, "the server kept only part of a file")
	}
	return err
}
