package machine

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

func (d *decoder) takeSpace() ptx.Space {
	name := d.modifiers.Take("global", "const", "local", "shared", "shared::cta", "shared::cluster", "param", "param::entry", "param::func")
	if name != string(anyShared) {
		name, _, _ = strings.Cut(name, "::")
	}
	return ptx.Space(name)
}

// takeOrdering reports whether an access is one through which threads may talk.
func (d *decoder) takeOrdering() bool {
	d.modifiers.Take("weak", "cta", "cluster", "gpu", "sys")
	d.modifiers.Flag("mmio")
	return d.modifiers.Take("volatile", "relaxed", "acquire", "release", "acq_rel") != ""
}

// takeHints gives the number of operands that the hints for caches add.
func (d *decoder) takeHints() int {
	policies := int(alu.Bit(d.modifiers.Flag("L2::cache_hint")))
	d.modifiers = slices.DeleteFunc(slices.Clone(d.modifiers), func(word string) bool {
		return strings.HasPrefix(word, "L1::") || strings.HasPrefix(word, "L2::") ||
			slices.Contains([]string{"nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt"}, word)
	})
	return policies
}

func (d *decoder) takeVector() int {
	if name := d.modifiers.Take("v2", "v4", "v8"); name != "" {
		return int(name[1] - '0')
	}
	return 1
}

// transfer is what ld and st have in common: memory, and the registers for its elements.
type transfer struct {
	bytes     func(*thread) []byte
	element   ptx.Type
	registers []register
	ordered   bool
}

func (d *decoder) transfer(u use) transfer {
	space, count := d.takeSpace(), d.takeVector()
	x := transfer{ordered: d.takeOrdering(), element: d.takeType()}
	operands := d.operands(2 + d.takeHints())
	address, data := operands[0], operands[1]
	if u == reading {
		address, data = data, address
	}
	for _, o := range d.elements(data, count) {
		switch {
		case u == reading:
			x.registers = append(x.registers, d.destination(o))
		case o.Name == "_":
			panic(d.unknown())
		default:
			x.registers = append(x.registers, register{slot: d.source(o, x.element)})
		}
	}
	size := count * x.element.Bytes()
	used := cmp.Or(bits.Len64(d.instruction.UsedBytes), size)
	if x.bytes = d.namedParam(address, space, used, u); x.bytes == nil {
		a := d.access(address, space, size, u)
		a.size, x.bytes = uint64(used), a.bytes
	}
	if needed := x.bytes; used < size {
		x.bytes = func(t *thread) []byte { return append(slices.Clip(needed(t)), make([]byte, size-used)...) }
	}
	if x.element.Width() > 64 {
		x.element, x.registers = pointer(), append(x.registers, register{x.registers[0].slot + 1, x.registers[0].mask})
	}
	return x
}

// namedParam gives a part of a parameter that an operand names, or nil. Such a parameter may live in
// registers, so it needs no alignment.
func (d *decoder) namedParam(o ptx.Operand, space ptx.Space, size int, u use) func(*thread) []byte {
	if space != ptx.Param || len(o.Elements) != 1 {
		return nil
	}
	b := d.lookUp(o.Elements[0].Name)
	if b == nil || b.space() != ptx.Param || b.isKernelParam && u != reading {
		return nil
	}
	start, whole := b.offset+o.Elements[0].Bits, Extent{b.variable.Name, b.offset, uint64(b.variable.Size())}
	if !whole.holds(start, uint64(size)) {
		panic(newAccess(space, uint64(size), u).outOfBounds(start, whole))
	}
	if b.isKernelParam {
		return func(t *thread) []byte { return t.grid.arguments[start:][:size] }
	}
	return func(t *thread) []byte { return t.stack[t.base+start:][:size] }
}

func (d *decoder) load() op {
	x := d.transfer(reading)
	size, element := x.element.Bytes(), x.element
	if len(x.registers) == 1 && !x.ordered {
		to, bytes := x.registers[0], x.bytes
		return func(t *thread) { t.r[to.slot] = element.Extend(memory.Load(bytes(t))) & to.mask }
	}
	return func(t *thread) {
		data := x.bytes(t)
		for i, to := range x.registers {
			t.r[to.slot] = element.Extend(memory.Load(data[i*size:][:size])) & to.mask
		}
		if x.ordered {
			t.poll()
		}
	}
}

func (d *decoder) store() op {
	x := d.transfer(writing)
	size := x.element.Bytes()
	return func(t *thread) {
		data := x.bytes(t)
		for i, from := range x.registers {
			memory.Store(data[i*size:][:size], t.r[from.slot])
		}
		if x.ordered {
			t.yield()
		}
	}
}

// addressing decodes the instructions that convert and test addresses.
func (d *decoder) addressing(opcode string) op {
	toSpace, space := d.modifiers.Flag("to"), d.takeSpace()
	d.modifiers.Type()
	operands, start := d.someOperands(2, 3), window(space)
	to, a := d.destination(operands[0]), d.source(operands[1], pointer())
	switch {
	case opcode == "isspacep":
		return func(t *thread) { t.r[to.slot] = alu.Bit(t.isIn(space, t.r[a])) }
	case opcode == "getctarank":
		return func(t *thread) { t.r[to.slot] = t.r[a] % windowSize >> rankShift }
	case opcode == "mapa":
		rank := d.source(d.operands(3)[2], word())
		return func(t *thread) { t.r[to.slot] = t.r[a]&^(0xff<<rankShift) | t.r[rank]&0xff<<rankShift }
	case toSpace:
		return func(t *thread) { t.r[to.slot] = (t.r[a] - start) & to.mask }
	case space == ptx.Global:
		return func(t *thread) { t.r[to.slot] = t.r[a] }
	}
	return func(t *thread) { t.r[to.slot] = t.r[a] + start }
}

func (t *thread) isIn(space ptx.Space, address uint64) bool {
	start := address - address%windowSize
	switch space {
	case ptx.Global: // which has the windows of constants and parameters inside it
		return start != localWindow && start != sharedWindow
	case ptx.Shared:
		return start == sharedWindow && (address-start)>>rankShift == t.block.rank
	}
	return start == window(space)
}
