// Package session answers the requests of the stand-in CUDA runtime in one program.
package session

import (
	"bufio"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"warpcc/tests/executor/machine"
	"warpcc/tests/executor/memory"
)

// header is the runtime's struct Message.
type header struct {
	Verb   [16]byte
	Status uint64
	Size   uint64
	Words  [12]uint64
}

type reply struct {
	status machine.Status
	words  []uint64
	bytes  []byte
}

func words(values ...uint64) reply { return reply{words: values} }

// Session is the state of a program's GPU.
type Session struct {
	// Stopped is the trap or failed assertion that ended a kernel. The program was told, and may have expected it.
	Stopped *machine.FaultError

	process uint64 // the one that asked last; a program may fork
	machine *machine.Machine
	modules map[uint64]*module // by handle
	names   map[uint64]name    // by the host's address for a kernel or variable
	kinds   map[uint64]kind    // of allocations, by address
}

// New starts a session.
func New(m *machine.Machine) *Session {
	return &Session{machine: m, modules: map[uint64]*module{}, names: map[uint64]name{}, kinds: map[uint64]kind{}}
}

// Serve answers requests until the program ends. After an error the program must be stopped.
func (s *Session) Serve(ctx context.Context, requests io.Reader, replies io.Writer) error {
	in, out := bufio.NewReader(requests), bufio.NewWriter(replies)
	for {
		var request header
		if binary.Read(in, binary.LittleEndian, &request) != nil {
			return nil
		}
		if request.Size > memory.Capacity {
			return fmt.Errorf("the program sent a request of %d bytes", request.Size)
		}
		data := make([]byte, request.Size)
		if _, err := io.ReadFull(in, data); err != nil {
			return nil
		}
		if request.Status != s.process { // a failed kernel ruins only its own process's context
			s.process, s.Stopped = request.Status, nil
		}
		answer, err := s.answer(ctx, strings.TrimRight(string(request.Verb[:]), "\x00"), request.Words, data)
		if err != nil {
			return err
		}
		head := header{Status: uint64(answer.status), Size: uint64(len(answer.bytes))}
		copy(head.Words[:], answer.words)
		// A program that has gone is seen at the next read.
		_ = binary.Write(out, binary.LittleEndian, head)
		_, _ = out.Write(answer.bytes)
		_ = out.Flush()
	}
}

func (s *Session) answer(ctx context.Context, verb string, w [12]uint64, data []byte) (reply, error) {
	switch verb {
	case "lacks":
		return reply{}, &machine.UnsupportedError{What: string(data)}
	case "fatbin":
		s.addFatbin(w[0], w[1] != 0, data)
		return reply{}, nil
	case "ptx":
		s.modules[w[0]] = &module{text: string(data)}
		return reply{}, nil
	case "name":
		s.addName(w[0], w[1], string(data))
		return reply{}, nil
	case "variable":
		return s.variable(w[0])
	case "clock":
		return words(s.machine.Clock()), nil
	case "limit", "set limit":
		return s.limit(w[0], w[1], verb == "set limit")
	case "allocate", "free", "kind", "room", "read", "write", "copy", "fill":
		return s.answerAboutMemory(verb, w, data), nil
	case "parameters", "attributes", "occupancy", "allow shared", "allow clusters", "launch":
		k, err := s.kernel(w[0])
		if k == nil {
			return reply{status: machine.InvalidDeviceFunction}, err
		}
		if verb == "launch" {
			return s.launch(ctx, k.Kernel, w, data)
		}
		return k.answer(verb, w), nil
	}
	return reply{}, fmt.Errorf("the program sent the request %q", verb)
}

func (s *Session) limit(which, value uint64, sets bool) (reply, error) {
	const stackSize, printfSize, heapSize = 0, 1, 2
	var limit *uint64
	switch which {
	case stackSize:
		limit = &s.machine.StackLimit
	case printfSize:
		limit = &s.machine.PrintLimit
	case heapSize:
		limit = &s.machine.HeapLimit
	default:
		return reply{}, &machine.UnsupportedError{What: fmt.Sprintf("cudaLimit %d", which)}
	}
	if sets {
		*limit = value
	}
	return words(*limit), nil
}

// launch replies with what the kernel printed, and the status that the next synchronisation gives.
func (s *Session) launch(ctx context.Context, k *machine.Kernel, w [12]uint64, packed []byte) (reply, error) {
	dim := func(at int) machine.Dim { return machine.Dim{uint32(w[at]), uint32(w[at+1]), uint32(w[at+2])} }
	config := machine.Config{Grid: dim(1), Block: dim(4), Cluster: dim(7), DynamicShared: w[10], Cooperative: w[11] != 0}
	if status := k.Check(config); status != machine.Success || s.Stopped != nil {
		return reply{status: status}, nil
	}
	arguments := make([]byte, k.ArgumentsSize())
	for _, param := range k.Params {
		packed = packed[copy(arguments[param.Start:][:param.Size], packed):]
	}
	s.machine.Printed.Reset()
	err := s.machine.Launch(ctx, k, config, arguments)
	answer := reply{bytes: s.machine.Printed.Bytes()}
	if fault, isFault := errors.AsType[*machine.FaultError](err); isFault && fault.Status != machine.Success {
		s.Stopped, answer.words, err = fault, []uint64{uint64(fault.Status)}, nil
	}
	return answer, err
}
