// Package remote shares the results of Clang and ptxas through a build farm, and runs them there. It decides what is
// sent and what may be believed; package reapi, in a program of its own, does the talking.
//
// Whatever goes wrong, the caller is left to run the command as it would without a farm.
package remote

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"sync"
	"time"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
)

// Farm serves one compile. A nil Farm takes no work.
type Farm struct {
	store     cache.Store
	state     cache.Entry // holds the history
	toolchain string      // changes whenever any part of it does
	tempDir   string
	warn      func(string)

	files    fileHashes
	tools    memo[tool]
	cc1Lines memo[[]string]
	greet    sync.Once

	helper *helper // set by the greeting, as is server
	server wire.Server

	mutex     sync.Mutex // guards what follows
	standings map[service]standing
	warned    bool
}

// Open gives nil unless the environment names a server. It calls warn once at most, and connects on first use.
func Open(store cache.Store, toolchain, tempDir string, warn func(string)) *Farm {
	if os.Getenv(wire.AddressVariable) == "" {
		return nil
	}
	if !store.Enabled() { // outages and large files' digests must still be remembered
		store = cache.Open(os.TempDir(), fallbackLimit)
	}
	return &Farm{
		store: store, state: store.Entry(stateKey()), toolchain: toolchain, tempDir: tempDir, warn: warn,
		files: fileHashes{store: store}, standings: map[service]standing{},
	}
}

const fallbackLimit = 10_000_000

// Close cancels what is under way.
func (f *Farm) Close() {
	if f != nil && f.helper != nil {
		f.helper.close()
	}
}

// Check tries the server even during an outage, and ends the outage if all is well. A worker runs "program --version".
func (f *Farm) Check(ctx context.Context, program string) (wire.Server, error) {
	reply, err := f.hello(ctx)
	if key := "doctor"; err == nil { // many servers tell anyone what they can do
		_, err = f.helper.call(ctx, wire.Request{Lookup: &key})
	}
	if err == nil && reply.Server.Executes {
		err = f.checkWorker(ctx, program)
	}
	if err == nil {
		f.forgetFaults()
	}
	return reply.Server, err
}

func (f *Farm) checkWorker(ctx context.Context, program string) error {
	j, err := f.newJob(ctx, run.New(program))
	if err != nil {
		return err
	}
	action := j.action([]string{"--version"})
	action.Inputs = append(action.Inputs, wire.Input{Name: rand.Text(), Digest: wire.DigestOf(nil)}) // so that no cache answers
	reply, err := f.helper.call(ctx, wire.Request{Execute: action})
	if err == nil && reply.Result.Status != 0 {
		const unfit = "the workers cannot run this machine's programs (WARPCC_REMOTE_PLATFORM chooses others)"
		return &wire.FaultError{Text: unfit, Kind: unfit, Scope: wire.ThisKind}
	}
	return err
}

func (f *Farm) hello(ctx context.Context) (reply wire.Reply, err error) {
	if f.helper, err = startHelper(ctx); err != nil {
		return reply, err
	}
	hello := &wire.Hello{Version: wire.Version}
	if locks := f.store.Locks(); locks != "" {
		hello.Lock = locks + "/upload"
	}
	return f.helper.call(ctx, wire.Request{Hello: hello})
}

// offers tells whether a service is to be used now. During an outage, a yes makes this compile the one that tries it.
func (f *Farm) offers(ctx context.Context, s service) bool {
	f.greet.Do(func() {
		if f.outageOf(lookups) != "" {
			return
		}
		start := time.Now()
		reply, err := f.hello(ctx)
		if f.server = reply.Server; err != nil {
			f.fail(ctx, lookups, err, time.Since(start))
		}
	})
	outage := f.outageOf(lookups)
	if outage == "" {
		if f.helper == nil || s == stores && !f.server.Stores || s == executions && !f.server.Executes {
			return false
		}
		outage = f.outageOf(s)
	}
	if outage != "" {
		tallyOf(ctx).explain(outage)
	}
	return outage == ""
}

func (f *Farm) outageOf(s service) string {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if _, isKnown := f.standings[s]; !isKnown {
		f.standings[s] = f.checkOutage(s)
	}
	return f.standings[s].outage
}

// ask makes one call, and takes the consequences of its failure.
func (f *Farm) ask(ctx context.Context, request wire.Request) (*wire.Result, error) {
	s, start := serviceOf(request), time.Now()
	if !f.offers(ctx, s) {
		return nil, errNothingToAdd
	}
	reply, err := f.helper.call(ctx, request)
	tallyOf(ctx).move(reply.Traffic)
	if err != nil {
		f.fail(ctx, s, err, time.Since(start))
	} else if s != executions || reply.Result.Status == 0 && !reply.Result.WasCached {
		f.succeed(s)
	}
	return reply.Result, err
}

func (f *Farm) succeed(s service) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.standings[s].isRetry {
		f.standings[s] = standing{}
		f.endOutage(s)
	}
}

// fail stops the use of what a fault befalls, and warns unless this compile or another has.
func (f *Farm) fail(ctx context.Context, s service, err error, cost time.Duration) {
	if ctx.Err() != nil {
		return
	}
	fault, is := errors.AsType[*wire.FaultError](err)
	if !is {
		fault = &wire.FaultError{Text: err.Error(), Scope: wire.ThisCall}
	}
	tallyOf(ctx).explain(fault.Text)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.standings[lookups].outage != "" {
		return
	}
	var failed []service
	switch fault.Scope {
	case wire.ThisCall:
	case wire.ThisKind:
		failed = []service{s}
	case wire.EveryCall:
		failed = []service{s, lookups}
	case wire.BadSetting: // which costs no time to find, and may be mended in the next compile
		f.standings[lookups] = standing{outage: fault.Text}
	}
	wasKnown := f.standings[s].isRetry && failed != nil
	for _, each := range failed {
		f.standings[each] = standing{outage: fault.Text}
	}
	if isNews := f.note(fault, cost, failed...); isNews && !wasKnown && !f.warned {
		consequence := "the compile goes on without that"
		if f.standings[lookups].outage+f.standings[executions].outage != "" {
			consequence = "compiling on this machine"
		}
		f.warned = true
		f.warn("build farm: " + fault.Text + "; " + consequence)
	}
}

// memo computes each value once, however many ask for it at a time.
type memo[T any] struct{ values sync.Map }

func (m *memo[T]) get(key string, compute func() (T, error)) (T, error) {
	once, _ := m.values.LoadOrStore(key, sync.OnceValues(compute))
	return once.(func() (T, error))()
}
