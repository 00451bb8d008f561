// Package reapi is a client of Bazel's Remote Execution API, version 2. It is the whole of warpcc-remote.
package reapi

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	re "github.com/bazelbuild/remote-apis/build/bazel/remote/execution/v2"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"warpcc/internal/remote/wire"
)

const (
	// messageLimit is gRPC's usual one, less room for the rest of a request.
	messageLimit = 4<<20 - 64<<10
	// largestReply leaves room for a server that inlines what it was not asked to.
	largestReply = 64 << 20
	// hashing is named in each request, since NativeLink otherwise takes its own default, which may be BLAKE3.
	hashing = re.DigestFunction_SHA256
)

// client is one connection.
type client struct {
	settings
	connection *grpc.ClientConn
	invocation string
	lock       string // for large uploads; may be empty

	offers       wire.Server
	batchLimit   int64
	blobLimit    int64       // or 0
	readsNoBatch atomic.Bool // Bazel's own server lacks BatchReadBlobs
}

// call is one request of warpcc's.
type call struct {
	*client
	sent, received atomic.Int64
}

func dial(s settings) (*client, error) {
	options := []grpc.DialOption{grpc.WithUserAgent("warpcc"), grpc.WithDisableServiceConfig(), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(largestReply))}
	if s.isSecure {
		config, err := s.tlsConfig()
		if err != nil {
			return nil, err
		}
		options = append(options, grpc.WithTransportCredentials(credentials.NewTLS(config)))
	} else {
		options = append(options, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithContextDialer(s.dialPlainly))
	}
	connection, err := grpc.NewClient("passthrough:///"+s.address, options...)
	return &client{settings: s, connection: connection, invocation: newUUID()}, err
}

// dialPlainly uses no proxy, and does not take the name "localhost" on trust.
func (s settings) dialPlainly(ctx context.Context, address string) (net.Conn, error) {
	connection, err := new(net.Dialer).DialContext(ctx, "tcp", address)
	if err == nil && len(s.headers) > 0 && !isThisMachine(connection.RemoteAddr().String()) {
		return nil, errors.Join(errors.New("it is another machine, and the headers would go unencrypted"), connection.Close())
	}
	return connection, err
}

func (s settings) tlsConfig() (*tls.Config, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12}
	if s.authority != "" {
		text, err := os.ReadFile(s.authority)
		if config.RootCAs = x509.NewCertPool(); err != nil || !config.RootCAs.AppendCertsFromPEM(text) {
			return nil, errors.New(authorityVariable + " must name a readable file of certificates in PEM")
		}
	}
	if s.certificate != "" {
		certificate, err := tls.LoadX509KeyPair(s.certificate, s.key)
		if err != nil { // which would quote a key that was given in place of its file's name
			return nil, fmt.Errorf("%s and %s must name readable files in PEM, of a certificate and its key", certificateVariable, keyVariable)
		}
		config.Certificates = []tls.Certificate{certificate}
	}
	return config, nil
}

// greet asks what the server can do.
func (c *client) greet(ctx context.Context) error {
	offered, err := c.capabilities(ctx)
	if err != nil {
		return err
	}
	cache, execution := offered.GetCacheCapabilities(), offered.GetExecutionCapabilities()
	if functions := cache.GetDigestFunctions(); len(functions) > 0 && !slices.Contains(functions, hashing) {
		return status.Error(codes.Unimplemented, "the server does not take SHA-256")
	}
	if offered.GetLowApiVersion().GetMajor() > 2 {
		return status.Error(codes.Unimplemented, "the server no longer speaks version 2 of the API")
	}
	c.batchLimit = min(cmp.Or(max(cache.GetMaxBatchTotalSizeBytes(), 0), messageLimit), messageLimit)
	c.blobLimit = max(cache.GetMaxCasBlobSizeBytes(), 0)
	c.offers = wire.Server{
		Address:  c.url(),
		Executes: c.mode == executing && execution.GetExecEnabled(),
		Stores:   c.mode != readOnly && cache.GetActionCacheUpdateCapabilities().GetUpdateEnabled(),
	}
	return nil
}

func (c *client) capabilities(ctx context.Context) (*re.ServerCapabilities, error) {
	return unary(ctx, c, re.NewCapabilitiesClient(c.connection).GetCapabilities, &re.GetCapabilitiesRequest{InstanceName: c.instance})
}

// withHeaders adds the user's, and the one by which servers group requests.
func (c *client) withHeaders(ctx context.Context, action string) context.Context {
	about, _ := proto.Marshal(&re.RequestMetadata{ToolDetails: &re.ToolDetails{ToolName: "warpcc"}, ActionId: action, ToolInvocationId: c.invocation})
	headers := metadata.Pairs("build.bazel.remote.execution.v2.requestmetadata-bin", string(about))
	for _, header := range c.headers {
		headers.Append(header.name, header.value)
	}
	return metadata.NewOutgoingContext(ctx, headers)
}

// resource is a name for ByteStream.
func (c *client) resource(parts ...string) string {
	return strings.TrimPrefix(c.instance+"/"+strings.Join(parts, "/"), "/")
}

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // never fails
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
