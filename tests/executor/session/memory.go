package session

import (
	"warpcc/tests/executor/machine"
	"warpcc/tests/executor/memory"
)

// kind is the runtime's enum Kind.
type kind uint64

const (
	unknownMemory kind = iota
	deviceMemory
	managedMemory
	pinnedMemory
)

func (s *Session) answerAboutMemory(verb string, w [12]uint64, data []byte) reply {
	switch verb {
	case "allocate":
		return s.allocate(w[0], kind(w[1]))
	case "free":
		return s.free(w[0])
	case "kind":
		return words(uint64(s.kind(w[0])))
	case "room":
		return words(memory.Capacity-s.machine.Device.Used(), memory.Capacity)
	case "read":
		found := s.bytes(w[0], w[1])
		return reply{status: validIf(found != nil), bytes: found}
	case "copy":
		data = s.bytes(w[1], w[2])
	case "fill":
		found := s.bytes(w[0], w[1])
		for i := range found {
			found[i] = byte(w[2])
		}
		return reply{status: validIf(found != nil)}
	}
	return reply{status: validIf(copy(s.bytes(w[0], uint64(len(data))), data) > 0)}
}

func validIf(condition bool) machine.Status {
	if condition {
		return machine.Success
	}
	return machine.InvalidValue
}

func (s *Session) bytes(address, size uint64) []byte {
	return s.machine.Nearest(address).Bytes(address, size)
}

func (s *Session) arena(k kind) *memory.Arena {
	if k == deviceMemory {
		return s.machine.Device
	}
	return s.machine.Mapped
}

func (s *Session) allocate(size uint64, k kind) reply {
	if size == 0 {
		return reply{}
	}
	region := s.machine.Allocate(s.arena(k), "an allocation", size, 512)
	if region == nil {
		return reply{status: machine.OutOfMemory}
	}
	s.kinds[region.Start] = k
	return words(region.Start)
}

func (s *Session) free(address uint64) reply {
	k, allocated := s.kinds[address]
	delete(s.kinds, address)
	return reply{status: validIf(address == 0 || allocated && s.arena(k).Free(address))}
}

func (s *Session) kind(address uint64) kind {
	region := s.machine.Nearest(address)
	switch k, allocated := s.kinds[region.Start]; {
	case region.Bytes(address, 1) == nil:
		return unknownMemory
	case allocated:
		return k
	case s.machine.Mapped.Covers(address):
		return managedMemory
	}
	return deviceMemory
}
