// Package machine links PTX modules and runs their kernels, one thread at a time.
//
// A function is decoded when it is first called, into one closure for each instruction. Inside the
// package an error travels as a panic with a *FaultError or an *UnsupportedError, and leaves it as a result.
package machine

import (
	"bytes"
	"fmt"
	"math/rand/v2"

	"warpcc/tests/executor/memory"
)

// Where things lie among generic addresses. Linux maps nothing there, so none is taken for a host's pointer.
const (
	DeviceStart = 0x2000_0000_0000
	DeviceSize  = 0x1000_0000_0000
	MappedStart = 0x3000_0000_0000 // of the memory that the host has at the same addresses
	MappedSize  = 16 << 30

	windowSize     = 1 << 32
	localWindow    = 0x4000_0000_0000
	sharedWindow   = localWindow + 1*windowSize
	constantWindow = localWindow + 2*windowSize
	paramWindow    = localWindow + 3*windowSize

	DeviceEnd = paramWindow + windowSize
)

// Where things lie in their own state spaces. No two overlap, so an address in the wrong space is a fault.
const (
	paramStart    = 0x40
	sharedStart   = 0x1_0000
	rankShift     = 24 // a shared address has its block's rank above these bits
	localStart    = 0x2000_0000
	constantStart = 0x3000_0000
	codeStart     = 0x4000_0000
	codeStride    = 16
)

// DefaultStepLimit is some tens of seconds of work.
const DefaultStepLimit = 4_000_000_000

// Options choose among the ways that a GPU may behave.
type Options struct {
	Seed      uint64 // of the order of warps, and of junk
	StepLimit uint64 // the instructions that one launch may take; 0 for the default
}

// Machine is one GPU.
type Machine struct {
	Device, Mapped *memory.Arena
	Printed        bytes.Buffer // by printf

	// What cudaDeviceSetLimit sets, in bytes.
	StackLimit, PrintLimit, HeapLimit uint64

	options         Options
	constants, heap *memory.Arena
	functions       []*routine // by address
	random          *rand.Rand
	clock           uint64 // counts instructions
	launches        uint64
	idle            []*thread // kept for their memory
}

// New makes a machine. Mapped is nil, or the MappedSize bytes that the host has at MappedStart.
func New(mapped []byte, options Options) *Machine {
	const gap, heapStart = 1 << 20, DeviceStart + DeviceSize/2
	if options.StepLimit == 0 {
		options.StepLimit = DefaultStepLimit
	}
	return &Machine{
		Device:     memory.NewArena(DeviceStart, DeviceSize/2, gap, nil),
		Mapped:     memory.NewArena(MappedStart, uint64(len(mapped)), 4096, mapped),
		StackLimit: 1 << 10,
		PrintLimit: 8 << 20,
		HeapLimit:  8 << 20,
		options:    options,
		constants:  memory.NewArena(constantWindow+constantStart, codeStart-constantStart, 4096, nil),
		heap:       memory.NewArena(heapStart, DeviceSize/2, 4096, nil),
		random:     rand.New(rand.NewPCG(options.Seed, 0)),
	}
}

// Clock is the number of instructions that have been run.
func (m *Machine) Clock() uint64 { return m.clock }

// Allocate makes a region full of junk, or returns nil if there is no room.
func (m *Machine) Allocate(arena *memory.Arena, name string, size, align uint64) *memory.Region {
	region := arena.Allocate(name, size, align)
	if region != nil {
		memory.Spoil(region.Data, m.random.Uint64())
	}
	return region
}

// Nearest gives the region that holds a generic address or lies close to it, or an empty one.
func (m *Machine) Nearest(address uint64) *memory.Region {
	for _, arena := range [...]*memory.Arena{m.Device, m.Mapped, m.constants, m.heap} {
		if arena.Covers(address) {
			if region := arena.Nearest(address); region != nil {
				return region
			}
		}
	}
	return &memory.Region{}
}

// Status is one of CUDA's error codes.
type Status uint32

// The statuses that the machine and its callers give.
const (
	Success                   Status = 0
	InvalidValue              Status = 1
	OutOfMemory               Status = 2
	InvalidConfiguration      Status = 9
	InvalidSymbol             Status = 13
	InvalidDeviceFunction     Status = 98
	LaunchOutOfResources      Status = 701
	AssertionFailed           Status = 710
	LaunchFailure             Status = 719
	CooperativeLaunchTooLarge Status = 720
	InvalidClusterSize        Status = 912
)

// FaultError is the end of a kernel that did wrong, or that stopped itself.
type FaultError struct {
	Message string
	Place   string // the kernel, the thread and the instruction
	Status  Status // what the program is told of a trap or an assertion; Success for any other fault
}

func (f *FaultError) Error() string { return f.Message + f.Place }

func fault(format string, args ...any) *FaultError {
	return &FaultError{Message: fmt.Sprintf(format, args...)}
}

// UnsupportedError says that a program needs something that the executor lacks.
type UnsupportedError struct{ What string }

func (u *UnsupportedError) Error() string { return "the executor lacks " + u.What }

func unsupported(format string, args ...any) *UnsupportedError {
	return &UnsupportedError{fmt.Sprintf(format, args...)}
}

// attempt runs a function, and returns the error that it panics with.
func attempt(do func()) (err error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *FaultError:
			err = raised
		case *UnsupportedError:
			err = raised
		default:
			panic(raised)
		}
	}()
	do()
	return nil
}
