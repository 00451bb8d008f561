// Package alu holds the instructions of PTX whose result depends on their operands alone.
package alu

import "warpcc/tests/executor/ptx"

// Func computes a result. Its operands have zeros above their types' bits, but for cvt's. The result
// may have anything above the destination register's bits.
type Func func(a, b, c, d uint64) uint64

// Op is one form of an instruction. The zero Op stands for a form that is not known.
type Op struct {
	Compute Func
	Sources []ptx.Type
}

func op(compute Func, sources ...ptx.Type) Op { return Op{compute, sources} }

func word() ptx.Type { return ptx.Type{Kind: ptx.Unsigned, Bits: 32} }

func predicate() ptx.Type { return ptx.Type{Kind: ptx.Predicate, Bits: 1} }

// Find gives the operation for an opcode, and takes the modifiers that it has understood.
func Find(opcode string, m *ptx.Modifiers) Op {
	if opcode == "cvt" {
		return conversion(m)
	}
	t := m.Type()
	if t.Bits == 0 || t.Width() > 64 {
		return Op{}
	}
	switch opcode {
	case "setp", "set", "selp", "slct":
		return selection(opcode, t, m)
	case "and", "or", "xor", "not", "cnot", "lop3", "shl", "shr", "shf", "prmt":
		return logic(opcode, t, m)
	case "popc", "clz", "brev", "bfind", "fns", "bfe", "bfi", "szext", "bmsk":
		return bitField(opcode, t, m)
	case "dp4a", "dp2a":
		return dotProduct(opcode, t, m)
	}
	switch {
	case t.IsFloat():
		return packed(t, floating(opcode, t.Element(), m))
	case opcode[0] == 'v':
		return video(opcode, t, m)
	}
	return packed(t, integer(opcode, t.Element(), m))
}

// packed applies an operation on elements to both halves, if the type has two.
func packed(t ptx.Type, element Op) Op {
	if !t.Packed || element.Compute == nil {
		return element
	}
	for i := range element.Sources {
		element.Sources[i] = t
	}
	each, n, mask := element.Compute, t.Bits, t.Element().Mask()
	return op(func(a, b, c, _ uint64) uint64 {
		return each(a&mask, b&mask, c&mask, 0)&mask | each(a>>n, b>>n, c>>n, 0)<<n
	}, element.Sources...)
}

// then passes an operation's result through a function.
func (o Op) then(finish func(uint64) uint64) Op {
	if o.Compute == nil {
		return o
	}
	return op(func(a, b, c, d uint64) uint64 { return finish(o.Compute(a, b, c, d)) }, o.Sources...)
}

// Bit is 1 for true.
func Bit(condition bool) uint64 {
	if condition {
		return 1
	}
	return 0
}

// clamp limits a number to the range of an integer type of under 64 bits.
func clamp(value int64, t ptx.Type) uint64 {
	if t.Kind == ptx.Signed {
		return uint64(max(-1<<(t.Bits-1), min(value, 1<<(t.Bits-1)-1)))
	}
	return uint64(max(0, min(value, 1<<t.Bits-1)))
}

// order maps an integer type's values to unsigned ones in the same order, by exclusive or.
func order(t ptx.Type) uint64 { return Bit(t.Kind == ptx.Signed) << (t.Bits - 1) }
