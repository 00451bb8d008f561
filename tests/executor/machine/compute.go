package machine

import (
	"slices"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/ptx"
)

// sources gives the slots of the operands after the destination. The rest are zero.
func (d *decoder) sources(types []ptx.Type) (from [4]slot) {
	for i, o := range d.operands(1 + len(types))[1:] {
		from[i] = d.source(o, types[i])
	}
	return from
}

func (d *decoder) compute(opcode string) op {
	if opcode == "addc" || opcode == "subc" || opcode == "madc" || slices.Contains(d.modifiers, "cc") {
		return d.chained(opcode)
	}
	found := alu.Find(opcode, &d.modifiers)
	if found.Compute == nil {
		panic(d.unknown())
	}
	compute, from := found.Compute, d.sources(found.Sources)
	a, b, c, e := from[0], from[1], from[2], from[3]
	to, second := d.destinations(d.instruction.Operands[0])
	switch {
	case second.slot != sink:
		return func(t *thread) {
			both := compute(t.r[a], t.r[b], t.r[c], 0)
			t.r[to.slot], t.r[second.slot] = both&1, both>>1
		}
	case len(found.Sources) <= 2:
		return func(t *thread) { t.r[to.slot] = compute(t.r[a], t.r[b], 0, 0) & to.mask }
	}
	return func(t *thread) { t.r[to.slot] = compute(t.r[a], t.r[b], t.r[c], t.r[e]) & to.mask }
}

func (d *decoder) chained(opcode string) op {
	found := alu.FindChained(opcode, &d.modifiers)
	if found.Compute == nil {
		panic(d.unknown())
	}
	from := d.sources(found.Sources)
	to := d.destination(d.instruction.Operands[0])
	return func(t *thread) {
		sum, carry := found.Compute(t.r[from[0]], t.r[from[1]], t.r[from[2]], t.carry)
		t.r[to.slot], t.carry = sum&to.mask, carry
	}
}

func (d *decoder) move() op {
	whole, operands := d.takeType(), d.operands(2)
	switch {
	case operands[0].Shape == ptx.Vector:
		return d.unpack(operands[0].Elements, d.source(operands[1], whole), whole)
	case operands[1].Shape == ptx.Vector:
		return d.pack(d.destination(operands[0]).slot, operands[1].Elements, whole)
	}
	to, from := d.destination(operands[0]), d.source(operands[1], whole)
	if whole.Width() > 64 {
		return func(t *thread) { t.r[to.slot], t.r[to.slot+1] = t.r[from], t.r[from+1] }
	}
	mask := to.mask & whole.Mask()
	return func(t *thread) { t.r[to.slot] = t.r[from] & mask }
}

func (d *decoder) pack(to slot, parts []ptx.Operand, whole ptx.Type) op {
	part := ptx.Type{Bits: uint8(whole.Width() / max(len(parts), 1))}
	var from []slot
	for _, o := range parts {
		from = append(from, d.source(o, part))
	}
	words := (whole.Width() + 63) / 64
	return func(t *thread) {
		var packed [2]uint64
		for i, s := range from {
			at := i * int(part.Bits)
			packed[at/64] |= t.r[s] & part.Mask() << (at % 64)
		}
		copy(t.r[to:], packed[:words])
	}
}

func (d *decoder) unpack(parts []ptx.Operand, from slot, whole ptx.Type) op {
	part := ptx.Type{Bits: uint8(whole.Width() / max(len(parts), 1))}
	var to []slot
	for _, o := range parts {
		to = append(to, d.destination(o).slot)
	}
	return func(t *thread) {
		for i, s := range to {
			at := i * int(part.Bits)
			t.r[s] = t.r[from+slot(at/64)] >> (at % 64) & part.Mask()
		}
	}
}
