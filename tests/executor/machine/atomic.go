package machine

import (
	"slices"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// atomic decodes atom, which has a destination, and red, which has none.
func (d *decoder) atomic(returns bool) op {
	d.takeOrdering()
	space, count := d.takeSpace(), d.takeVector()
	operator := d.require("add", "min", "max", "and", "or", "xor", "inc", "dec", "exch", "cas")
	operands := d.operands(2 + int(alu.Bit(returns)+alu.Bit(operator == "cas")) + d.takeHints())
	results := slices.Repeat([]slot{sink}, count)
	if returns {
		for i, o := range d.elements(operands[0], count) {
			results[i] = d.destination(o).slot
		}
		operands = operands[1:]
	}
	if operator == "cas" || operator == "exch" {
		return d.exchange(operator == "cas", space, results[0], operands)
	}
	element, inGlobal, inShared := d.atomicUpdate(operator)
	size := element.Bytes()
	target := d.access(operands[0], space, count*size, updating)
	var values []slot
	for _, o := range d.elements(operands[1], count) {
		values = append(values, d.source(o, element))
	}
	return func(t *thread) {
		data, update := target.bytes(t), inGlobal
		if address := target.address(t); address < windowSize || t.isIn(anyShared, address) {
			update = inShared
		}
		for i, value := range values {
			cell := data[i*size:][:size]
			old := memory.Load(cell)
			memory.Store(cell, update(old, t.r[value], 0, 0))
			t.r[results[i]] = old
		}
		if returns {
			t.poll()
		}
	}
}

// atomicUpdate gives the arithmetic for each memory. Global memory's flushes subnormal floats.
func (d *decoder) atomicUpdate(operator string) (element ptx.Type, inGlobal, inShared alu.Func) {
	d.modifiers.Flag("noftz")
	flushing := append(ptx.Modifiers{"ftz"}, d.modifiers...)
	switch operator {
	case "inc":
		element, inShared = d.takeType(), func(old, limit, _, _ uint64) uint64 { return (old + 1) * alu.Bit(old < limit) }
	case "dec":
		element, inShared = d.takeType(), func(old, limit, _, _ uint64) uint64 { return min(old-1, limit) }
	default:
		found := alu.Find(operator, &d.modifiers)
		if found.Compute == nil {
			panic(d.unknown())
		}
		element, inShared = found.Sources[0], found.Compute
	}
	if element == ptx.TypeNamed("f32") {
		return element, alu.Find(operator, &flushing).Compute, inShared
	}
	return element, inShared, inShared
}

func (d *decoder) exchange(compares bool, space ptx.Space, result slot, operands []ptx.Operand) op {
	whole := d.takeType()
	target := d.access(operands[0], space, whole.Bytes(), updating)
	expected, replacement := d.source(operands[1], whole), d.source(operands[1+alu.Bit(compares)], whole)
	size, words := min(whole.Bytes(), 8), (whole.Bytes()+7)/8
	return func(t *thread) {
		var old [2]uint64
		data := target.bytes(t)
		for i := range words {
			old[i] = memory.Load(data[i*size:][:size])
		}
		if !compares || slices.Equal(old[:words], t.r[expected:][:words]) {
			for i, value := range t.r[replacement:][:words] {
				memory.Store(data[i*size:][:size], value)
			}
		}
		if result != sink {
			copy(t.r[result:], old[:words])
		}
		t.poll()
	}
}
