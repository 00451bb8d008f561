package remote

import (
	"context"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"time"

	"warpcc/internal/remote/wire"
	"warpcc/internal/sys/cache"
)

const (
	// rest is how long a service that has failed is left alone.
	rest = time.Minute
	// quiet is how long a fault must have been absent to be worth another warning.
	quiet       = 10 * time.Minute
	lockTimeout = time.Second
)

// service is a kind of call. A server may fail at the last two, and still be a cache to read from.
type service string

const (
	lookups    service = "lookups"
	stores     service = "stores"
	executions service = "executions"
)

func serviceOf(request wire.Request) service {
	switch {
	case request.Store != nil:
		return stores
	case request.Execute != nil:
		return executions
	default:
		return lookups
	}
}

// stateKey changes with the settings, so that mending one ends an outage. Credentials stay out of it.
func stateKey() cache.Key {
	settings := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return !strings.HasPrefix(name, wire.AddressVariable) || name == wire.AddressVariable && strings.ContainsAny(value, "@?") ||
			!slices.Contains([]string{"", "_INSTANCE", "_MODE", "_PLATFORM", "_CA", "_TIMEOUT", "_STEP_TIMEOUT"}, name[len(wire.AddressVariable):])
	})
	return cache.NewKey("farm").Add("settings", slices.Sorted(slices.Values(settings))...).Key()
}

// incident is a fault that the compiles of a build tell each other of, so that one alone waits for it and reports it.
type incident struct {
	Reason  string
	Cost    time.Duration // how long the call took to fail, as the next may
	Seen    time.Time
	Retried time.Time
}

func (i incident) isRecent() bool { return isWithin(quiet+i.Cost, i.Seen) }

func isWithin(limit time.Duration, moment time.Time) bool { return time.Since(moment).Abs() < limit }

// history is what this machine's compiles know of the server.
type history struct {
	Outages  map[service]incident
	Reported map[string]incident // by kind
}

const historyName = "history"

func (f *Farm) readHistory() history {
	h := history{map[service]incident{}, map[string]incident{}}
	data, _ := f.state.Read(historyName)
	_ = json.Unmarshal(data, &h) // or there is none
	return h
}

func (f *Farm) changeHistory(change func(history)) {
	ctx, cancel := context.WithTimeout(context.Background(), lockTimeout)
	defer cancel()
	if unlock, err := f.state.Lock(ctx); err == nil {
		defer unlock()
	}
	h := f.readHistory()
	change(h)
	if data, err := json.Marshal(h); err == nil {
		f.state.Write(historyName, data)
	}
}

// standing is what one compile makes of a service.
type standing struct {
	outage  string // why it is not used
	isRetry bool   // the other compiles do without it until this one has tried it
}

// checkOutage lets one compile try a service again after each rest.
func (f *Farm) checkOutage(s service) standing {
	known := f.readHistory().Outages[s]
	verdict := standing{outage: known.Reason}
	switch {
	case known.Retried.After(known.Seen):
		if !isWithin(rest+known.Cost, known.Retried) { // it would have failed by now
			return standing{}
		}
	case !known.isRecent():
		return standing{}
	case !isWithin(rest, known.Seen):
		f.changeHistory(func(h history) {
			if now, lasts := h.Outages[s]; !lasts {
				verdict = standing{}
			} else if now.Retried.Equal(known.Retried) {
				now.Retried = time.Now()
				h.Outages[s], verdict = now, standing{isRetry: true}
			}
		})
	}
	return verdict
}

// note records a fault, and an outage of the given services. A fault is news by its kind, since a server's words
// for it may differ with each file.
func (f *Farm) note(fault *wire.FaultError, cost time.Duration, failed ...service) (isNews bool) {
	f.changeHistory(func(h history) {
		isNews = !h.Reported[fault.Kind].isRecent()
		h.Reported[fault.Kind] = incident{Cost: cost, Seen: time.Now()}
		for _, s := range failed {
			h.Outages[s] = incident{Reason: fault.Text, Cost: cost, Seen: time.Now()}
		}
	})
	return isNews
}

func (f *Farm) endOutage(s service) { f.changeHistory(func(h history) { delete(h.Outages, s) }) }

func (f *Farm) forgetFaults() {
	f.changeHistory(func(h history) {
		clear(h.Outages)
		clear(h.Reported)
	})
}
