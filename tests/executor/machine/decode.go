package machine

import (
	"slices"

	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// op is a decoded instruction.
type op func(*thread)

// slot is the place of a register or a constant in a frame. A register's slot has zeros above the
// register's width, and a register of 128 bits has two.
type slot uint32

const (
	zero slot = iota
	sink
)

// frameGap lies between the variables of a frame.
const frameGap = 64

// function is a routine, decoded for one kernel.
type function struct {
	routine *routine
	code    []op
	listing []*ptx.Instruction
	slots   []uint64 // at entry
	inputs  []input  // the slots that differ from call to call
	memory  []byte   // its local variables and parameters at entry
	align   uint64
	extents []Extent // of the variables whose addresses it takes, in memory
	params  []holder
	results []holder
}

type input struct {
	slot slot
	read func(*thread) uint64
}

type decoder struct {
	*function
	kernel    *Kernel
	scope     *scope
	constants map[uint64]slot
	specials  map[string]slot
	frameSize uint64

	// Of the instruction at hand.
	instruction *ptx.Instruction
	modifiers   ptx.Modifiers
	before      []op // prepare its operands
}

func (k *Kernel) function(r *routine) *function {
	if k.decoded[r] == nil {
		k.decoded[r] = k.decode(r)
	}
	return k.decoded[r]
}

func (k *Kernel) decode(r *routine) *function {
	d := decoder{
		function: &function{routine: r, slots: make([]uint64, sink+1), align: 16}, kernel: k, frameSize: frameGap,
		scope: &scope{}, constants: map[uint64]slot{0: zero}, specials: map[string]slot{},
	}
	d.declareSignature()
	scopes := d.declareBody()
	for i, in := range d.listing {
		d.scope = scopes[i]
		d.code = append(d.code, d.guarded(in))
	}
	d.memory = make([]byte, d.frameSize)
	memory.Spoil(d.memory, r.module.program.machine.options.Seed)
	return d.function
}

// guarded decodes an instruction. One that is not understood is an error only when it is run.
func (d *decoder) guarded(in *ptx.Instruction) op {
	d.instruction, d.modifiers, d.before = in, in.Modifiers, nil
	var run op
	if err := attempt(func() { run = d.whole() }); err != nil {
		run = func(*thread) { panic(err) }
	}
	if in.Guard == nil {
		return run
	}
	guard := d.register(ptx.Operand{Name: in.Guard.Name}).slot
	if in.Guard.Negated {
		return func(t *thread) {
			if t.r[guard] == 0 {
				run(t)
			}
		}
	}
	return func(t *thread) {
		if t.r[guard] != 0 {
			run(t)
		}
	}
}

func (d *decoder) whole() op {
	run := d.dispatch(d.instruction.Opcode)
	if len(d.modifiers) > 0 {
		panic(d.unknown())
	}
	if len(d.before) == 0 {
		return run
	}
	steps := append(slices.Clone(d.before), run)
	return func(t *thread) {
		for _, step := range steps {
			step(t)
		}
	}
}

func (d *decoder) dispatch(opcode string) op {
	switch opcode {
	case "mov":
		return d.move()
	case "ld", "ldu":
		return d.load()
	case "st":
		return d.store()
	case "atom", "red":
		return d.atomic(opcode == "atom")
	case "cvta", "isspacep", "mapa", "getctarank":
		return d.addressing(opcode)
	case "bra", "brx", "ret", "exit", "trap", "brkpt":
		return d.control(opcode)
	case "call":
		return d.call()
	case "alloca", "stacksave", "stackrestore":
		return d.stackOp(opcode)
	case "bar", "barrier":
		return d.barrier()
	case "mbarrier":
		return d.mbarrier()
	case "cp":
		return d.asyncCopy()
	case "shfl", "vote", "match", "redux", "elect":
		return d.warpInstruction(opcode)
	case "activemask":
		return d.activeMask()
	case "nanosleep":
		return d.sleep()
	case "membar", "fence", "prefetch", "prefetchu", "applypriority", "discard", "createpolicy", "griddepcontrol", "pmevent", "setmaxnreg":
		// Memory is sequentially consistent here, has no caches, and serves one grid at a time.
		d.modifiers = nil
		return func(*thread) {}
	}
	return d.compute(opcode)
}

func (d *decoder) unknown() *UnsupportedError {
	return unsupported("the instruction %s", d.instruction.Form())
}

// require takes one of some modifiers.
func (d *decoder) require(choices ...string) string {
	chosen := d.modifiers.Take(choices...)
	if chosen == "" {
		panic(d.unknown())
	}
	return chosen
}

func (d *decoder) takeType() ptx.Type {
	t := d.modifiers.Type()
	if t.Bits == 0 {
		panic(d.unknown())
	}
	return t
}

func (d *decoder) operands(count int) []ptx.Operand { return d.someOperands(count, count) }

func (d *decoder) someOperands(least, most int) []ptx.Operand {
	operands := d.instruction.Operands
	if len(operands) < least || len(operands) > most {
		panic(unsupported("the instruction %s with %d operands", d.instruction.Form(), len(operands)))
	}
	return operands
}
