package machine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"warpcc/tests/executor/memory"
)

type state uint8

const (
	running state = iota
	yielding
	atWarpOp
	atActiveMask
	atBarrier     // until the rest of its warp is
	behindBarrier // until the other warps are
	atClusterBarrier
	exited
)

// maxStack is the most local memory that a GPU gives a thread. Frames here have gaps, so they get more.
const maxStack = 512 << 10

// frame is a call that is under way.
type frame struct {
	function *function
	code     []op
	pc       int
	r        []uint64 // registers and constants, by slot
	base     uint64   // of its variables in the stack
	caller   mark
	call     *call // that it has made
}

// mark is how far a thread's stacks reach.
type mark struct{ slots, bytes, allocas int }

type thread struct {
	frame
	state state
	steps uint64 // in this turn
	carry uint64

	grid  *grid
	block *block
	warp  *warp
	index uint64 // in the block

	callers []frame
	slots   []uint64
	stack   []byte
	allocas []Extent

	request      request
	clusterPhase uint64
	lastError    Status
}

func (m *Machine) newThread() *thread {
	if len(m.idle) == 0 {
		return &thread{}
	}
	t := m.idle[len(m.idle)-1]
	m.idle = m.idle[:len(m.idle)-1]
	*t = thread{callers: t.callers[:0], slots: t.slots[:0], stack: t.stack[:0]}
	return t
}

func (t *thread) lane() uint64 { return t.index % warpSize }

func (t *thread) laneBit() uint32 { return 1 << t.lane() }

// run goes on until the thread must wait, or has had its share.
func (t *thread) run() {
	const share = 1 << 14
	t.grid.current = t
	for t.steps = 0; t.state == running && t.steps < share; t.steps++ {
		t.pc++
		t.code[t.pc-1](t)
	}
	if t.state == yielding {
		// A turn costs this much, and a thread that spins should reach the limit no later than one that works.
		const turnCost = 16
		t.state, t.steps = running, t.steps+turnCost
	}
	t.grid.machine.clock += t.steps
}

// yield lets the other lanes catch up. Lanes that yield at the same accesses run in step, as on a GPU.
func (t *thread) yield() { t.state = yielding }

// poll is yield for an instruction that may be waiting for another block.
func (t *thread) poll() { t.state, t.block.cluster.polled = yielding, true }

// enter starts a function, with junk in its registers and variables.
func (t *thread) enter(f *function) {
	reach := mark{len(t.slots), len(t.stack), len(t.allocas)}
	base := t.grow(uint64(len(f.memory)), f.align)
	copy(t.stack[base:], f.memory)
	// Earlier frames may keep an earlier array.
	t.slots = append(t.slots, f.slots...)
	t.frame = frame{function: f, code: f.code, r: t.slots[reach.slots:], base: base, caller: reach}
	for _, input := range f.inputs {
		t.r[input.slot] = input.read(t)
	}
}

// grow adds to the stack, and gives the offset of what it added.
func (t *thread) grow(size, align uint64) uint64 {
	start := (uint64(len(t.stack)) + align - 1) &^ (align - 1)
	if size > maxStack || start+size > 8*maxStack {
		panic(fault("stack overflow"))
	}
	t.stack = slices.Grow(t.stack, int(start+size)-len(t.stack))[:start+size]
	return start
}

func (t *thread) alloca(size, align uint64) uint64 {
	start := t.grow(size+frameGap, align)
	memory.Spoil(t.stack[start:], start)
	t.allocas = append(t.allocas, Extent{"an alloca", localStart + start, size})
	return localStart + start
}

// leave goes back to the caller.
func (t *thread) leave() {
	reach := t.caller
	t.frame, t.callers = t.callers[len(t.callers)-1], t.callers[:len(t.callers)-1]
	t.slots, t.stack, t.allocas = t.slots[:reach.slots], t.stack[:reach.bytes], t.allocas[:reach.allocas]
}

func (t *thread) exit() {
	t.state = exited
	t.block.cluster.barrier.drop(t)
	if t.warp.live &^= t.laneBit(); t.warp.live == 0 {
		t.block.liveWarps--
		for id := range t.block.barriers {
			t.block.releaseIfComplete(uint64(id))
		}
	}
}

// describe says which thread this is, and what it has just run.
func (t *thread) describe() string {
	const mostFrames = 6
	var text strings.Builder
	fmt.Fprintf(&text, "\n  in kernel %s, block %v, thread %v", demangle.Filter(t.grid.kernel.routine.Name), t.block.id, t.grid.Block.place(t.index))
	frames := append(slices.Clone(t.callers), t.frame)
	for _, f := range slices.Backward(frames[max(len(frames)-mostFrames, 0):]) {
		if f.pc > 0 {
			in := f.function.listing[f.pc-1]
			fmt.Fprintf(&text, "\n    PTX line %d, in %s: %s", in.Line, demangle.Filter(f.function.routine.Name, demangle.NoParams), strings.Join(strings.Fields(in.Text), " "))
		}
	}
	return text.String()
}
