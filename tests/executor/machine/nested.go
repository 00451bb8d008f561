package machine

import (
	"strings"

	"warpcc/tests/executor/memory"
)

// findRuntimeFunction has the part of the device runtime that launches kernels. A child runs when its
// parent has ended, which is one of the orders that CUDA allows.
func findRuntimeFunction(name string) builtin {
	name, found := strings.CutPrefix(name, "__cudaCDP2")
	if !found {
		return nil
	}
	switch strings.TrimSuffix(name, "_ptsz") {
	case "GetParameterBufferV2":
		return prepareChild
	case "LaunchDeviceV2":
		return launchChild
	case "GetLastError":
		return func(t *thread, _ arguments) (status uint64) {
			status, t.lastError = uint64(t.lastError), Success
			return status
		}
	case "PeekAtLastError":
		return func(t *thread, _ arguments) uint64 { return uint64(t.lastError) }
	case "GetDevice":
		return giving(0, 4)
	case "GetDeviceCount":
		return giving(1, 4)
	case "StreamCreateWithFlags", "EventCreateWithFlags":
		return giving(0x100, 8)
	case "StreamDestroy", "StreamWaitEvent", "EventDestroy", "EventRecord":
		return func(*thread, arguments) uint64 { return uint64(Success) }
	}
	return nil
}

// giving is a function that stores a value through its first argument.
func giving(value, size uint64) builtin {
	return func(t *thread, args arguments) uint64 {
		memory.Store(t.bytes(args.number(0), size, writing), value)
		return uint64(Success)
	}
}

func prepareChild(t *thread, args arguments) uint64 {
	m := t.grid.machine
	r := m.routineAt(args.number(0))
	if !r.IsKernel {
		panic(fault("launch of %s, which is no kernel", r.Name))
	}
	k, config := r.asKernel(), Config{Grid: args.dim(1), Block: args.dim(2), DynamicShared: uint64(uint32(args.number(3)))}
	if k.Check(config) != Success {
		t.lastError = InvalidConfiguration
		return 0
	}
	buffer := m.Allocate(m.Device, "the arguments of "+r.Name, k.ArgumentsSize(), 64)
	if buffer == nil {
		t.lastError = OutOfMemory
		return 0
	}
	if t.grid.prepared == nil {
		t.grid.prepared = map[uint64]*grid{}
	}
	t.grid.prepared[buffer.Start] = m.newGrid(k, config, buffer.Data)
	return buffer.Start
}

func launchChild(t *thread, args arguments) uint64 {
	const tailStream = 3
	g, buffer := t.grid, args.number(0)
	child := g.prepared[buffer]
	switch {
	case child == nil:
		return uint64(InvalidValue)
	case args.number(1) == tailStream:
		g.tails = append(g.tails, child)
	default:
		g.children = append(g.children, child)
	}
	delete(g.prepared, buffer)
	g.machine.Device.Free(buffer)
	return uint64(Success)
}
