package machine

import (
	"strings"

	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// register is where a result goes.
type register struct {
	slot slot
	mask uint64
}

func (d *decoder) newSlot() slot {
	d.slots = append(d.slots, memory.Junk(d.routine.module.program.machine.options.Seed<<32+uint64(len(d.slots))))
	return slot(len(d.slots) - 1)
}

func (d *decoder) constant(value uint64) slot {
	s, known := d.constants[value]
	if !known {
		s = d.newSlot()
		d.constants[value], d.slots[s] = s, value
	}
	return s
}

// atEntry gives a slot that is computed when the function is entered.
func (d *decoder) atEntry(read func(*thread) uint64) slot {
	s := d.newSlot()
	d.inputs = append(d.inputs, input{s, read})
	return s
}

// prepared gives a slot that is computed each time before the instruction runs.
func (d *decoder) prepared(read func(*thread) uint64) slot {
	s := d.newSlot()
	d.before = append(d.before, func(t *thread) { t.r[s] = read(t) })
	return s
}

func (d *decoder) register(o ptx.Operand) register {
	b := d.lookUp(o.Name)
	if o.Shape != ptx.Name || b == nil || b.space() != ptx.Register || b.variable.Count != 1 {
		panic(unsupported("the operands of %s", d.instruction.Form()))
	}
	t := b.variable.Type
	if b.slot == zero {
		b.slot = d.newSlot()
		if d.slots[b.slot] &= t.Mask(); t.Width() > 64 {
			d.newSlot()
		}
	}
	return register{b.slot, t.Mask()}
}

func (d *decoder) destination(o ptx.Operand) register {
	if o.Name == "_" {
		return register{slot: sink}
	}
	return d.register(o)
}

// destinations reads "d" or "d|p".
func (d *decoder) destinations(o ptx.Operand) (first, second register) {
	if o.Shape == ptx.Pair {
		return d.destination(o.Elements[0]), d.destination(o.Elements[1])
	}
	return d.destination(o), register{slot: sink}
}

// source gives the slot from which an operand of some type is read.
func (d *decoder) source(o ptx.Operand, t ptx.Type) slot {
	if o.Shape != ptx.Name {
		return d.constant(literal(o, t))
	}
	s, _ := d.value(o.Name)
	switch mask, offset := t.Mask(), o.Bits; {
	case o.Negated:
		return d.prepared(func(t *thread) uint64 { return t.r[s] ^ 1 })
	case offset != 0:
		return d.prepared(func(t *thread) uint64 { return (t.r[s] + offset) & mask })
	}
	return s
}

// value gives a register, or the address of a variable in its own space, or that of a function.
func (d *decoder) value(name string) (slot, ptx.Space) {
	b := d.lookUp(name)
	switch {
	case b == nil && strings.ContainsAny(name, "%."):
		return d.special(name), ptx.Register
	case b == nil:
		return d.constant(d.routine.module.program.machine.external(name).address), ptx.Generic
	case b.space() == ptx.Register:
		d.register(ptx.Operand{Name: name})
	case b.slot == zero:
		b.slot = d.addressOf(b)
	}
	return b.slot, b.space()
}

func (d *decoder) addressOf(b *binding) slot {
	switch offset := b.offset; {
	case b.isKernelParam:
		return d.constant(paramStart + offset)
	case b.space() == ptx.Local || b.space() == ptx.Param:
		d.extents = append(d.extents, Extent{b.variable.Name, offset, uint64(b.variable.Size())})
		return d.atEntry(func(t *thread) uint64 { return localStart + t.base + offset })
	case b.space() == ptx.Shared:
		address := d.kernel.sharedAddress(b.variable)
		return d.atEntry(func(t *thread) uint64 { return t.block.rank<<rankShift | address })
	}
	return d.constant(b.address())
}

// elements gives those of a vector, or else the operand itself.
func (d *decoder) elements(o ptx.Operand, count int) []ptx.Operand {
	list := []ptx.Operand{o}
	if o.Shape == ptx.Vector {
		list = o.Elements
	}
	if len(list) != count {
		panic(unsupported("the operands of %s", d.instruction.Form()))
	}
	return list
}
