package run

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"time"
)

// ErrJobserverClosed says that make has a jobserver but did not hand it on. Before version 4.4 it
// does so only for recipes that start with "+".
var ErrJobserverClosed = errors.New("make's jobserver is closed to this command")

// Jobserver is the pipe through which GNU make shares its -j limit: a byte for each free slot.
type Jobserver struct{ pipe string }

// FindJobserver reads the value of MAKEFLAGS. Without a jobserver it returns nil.
func FindJobserver(makeflags string) (*Jobserver, error) {
	var address string
	options, _, _ := strings.Cut(makeflags, " -- ")
	for word := range strings.FieldsSeq(options) {
		if name, value, _ := strings.Cut(word, "="); name == "--jobserver-auth" || name == "--jobserver-fds" {
			address = value
		}
	}
	if address == "" {
		return nil, nil
	}
	pipe, named := strings.CutPrefix(address, "fifo:")
	if !named {
		// Opening the pipe anew gives a descriptor that can be non-blocking without upsetting make.
		reader, writer, _ := strings.Cut(address, ",")
		pipe = "/proc/self/fd/" + reader
		if !isSameFile(pipe, "/proc/self/fd/"+writer) {
			return nil, ErrJobserverClosed
		}
	}
	if info, err := os.Stat(pipe); err != nil || info.Mode().Type() != fs.ModeNamedPipe {
		return nil, ErrJobserverClosed
	}
	return &Jobserver{pipe}, nil
}

func isSameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// tokenPurse holds the tokens of one Pool.Run. Without a server it covers any number of jobs.
type tokenPurse struct {
	server   *Jobserver
	pipe     *os.File
	held     []byte
	arriving chan byte // set while a read is under way; closed if the read fails
	broken   bool
}

func (t *tokenPurse) cover(extraJobs int) bool { return t.server == nil || len(t.held) >= extraJobs }

func (t *tokenPurse) ask() {
	if t.arriving != nil || t.broken {
		return
	}
	if t.pipe == nil {
		pipe, err := os.OpenFile(t.server.pipe, os.O_RDWR, 0)
		if err != nil {
			t.broken = true
			return
		}
		t.pipe = pipe
	}
	arriving := make(chan byte, 1)
	t.arriving = arriving
	go func() {
		defer close(arriving)
		var token [1]byte
		if n, _ := t.pipe.Read(token[:]); n == 1 {
			arriving <- token[0]
		}
	}()
}

func (t *tokenPurse) take(token byte, ok bool) {
	t.arriving, t.broken = nil, !ok
	if ok {
		t.held = append(t.held, token)
	}
}

// keep gives back all but n tokens.
func (t *tokenPurse) keep(n int) {
	if len(t.held) > n {
		_, _ = t.pipe.Write(t.held[n:])
		t.held = t.held[:n]
	}
}

func (t *tokenPurse) close() {
	if t.pipe == nil {
		return
	}
	if t.arriving != nil {
		_ = t.pipe.SetReadDeadline(time.Now())
		token, ok := <-t.arriving
		t.take(token, ok)
	}
	t.keep(0)
	_ = t.pipe.Close()
}
