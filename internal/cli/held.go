package cli

import (
	"bytes"
	"io"
	"strings"
	"sync"
)

// heldOutput keeps what is written to two streams, in order, until it is known to be wanted.
type heldOutput struct {
	stdout, stderr io.Writer

	mutex    sync.Mutex
	pieces   []heldPiece
	released bool
	err      error // of the first write to stdout that failed on release
}

type heldPiece struct {
	isMessage bool
	data      []byte
}

type heldStream struct {
	held      *heldOutput
	isMessage bool
}

func (s heldStream) Write(data []byte) (int, error) {
	h := s.held
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.released {
		return h.stream(s.isMessage).Write(data)
	}
	h.pieces = append(h.pieces, heldPiece{s.isMessage, bytes.Clone(data)})
	return len(data), nil
}

func (h *heldOutput) stream(isMessage bool) io.Writer {
	if isMessage {
		return h.stderr
	}
	return h.stdout
}

// release prints all that is held, and gives the real streams.
func (h *heldOutput) release() (stdout, stderr io.Writer) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for _, piece := range h.pieces {
		if _, err := h.stream(piece.isMessage).Write(piece.data); h.err == nil && !piece.isMessage {
			h.err = err
		}
	}
	h.pieces, h.released = nil, true
	return h.stdout, h.stderr
}

func (h *heldOutput) messages() string {
	var text strings.Builder
	for _, piece := range h.pieces {
		if piece.isMessage {
			text.Write(piece.data)
		}
	}
	return text.String()
}
