package alu

import (
	"math/bits"

	"warpcc/tests/executor/ptx"
)

func integer(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	flip := order(t)
	switch opcode {
	case "add":
		if m.Flag("sat") {
			return op(func(a, b, _, _ uint64) uint64 { return clamp(int64(t.Extend(a)+t.Extend(b)), t) }, t, t)
		}
		return op(func(a, b, _, _ uint64) uint64 { return a + b }, t, t)
	case "sub":
		if m.Flag("sat") {
			return op(func(a, b, _, _ uint64) uint64 { return clamp(int64(t.Extend(a)-t.Extend(b)), t) }, t, t)
		}
		return op(func(a, b, _, _ uint64) uint64 { return a - b }, t, t)
	case "mul", "mad", "mul24", "mad24":
		return multiply(opcode, t, m)
	case "div", "rem":
		return divide(opcode == "rem", t)
	case "sad":
		return op(func(a, b, c, _ uint64) uint64 { return c + max(a^flip, b^flip) - min(a^flip, b^flip) }, t, t, t)
	case "neg":
		return op(func(a, _, _, _ uint64) uint64 { return -a }, t)
	case "abs":
		return op(func(a, _, _, _ uint64) uint64 { return min(a, -a&t.Mask()) }, t)
	case "min", "max":
		floor := flip * Bit(m.Flag("relu"))
		if opcode == "min" {
			return op(func(a, b, _, _ uint64) uint64 { return max(min(a^flip, b^flip), floor) ^ flip }, t, t)
		}
		return op(func(a, b, _, _ uint64) uint64 { return max(a^flip, b^flip, floor) ^ flip }, t, t)
	}
	return Op{}
}

func multiply(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	factor, addend, highHalf := t, t, t.Bits
	if opcode[3:] == "24" {
		factor.Bits, highHalf = 24, 16
	}
	var product Func // plus the addend, which is 0 for mul
	switch part := m.Take("lo", "hi", "wide"); {
	case part == "":
		return Op{}
	case part == "lo" && factor == t:
		product = func(a, b, c, _ uint64) uint64 { return a*b + c }
	case part == "hi" && t.Bits == 64:
		product = func(a, b, c, _ uint64) uint64 { return high64(a, b, t.Kind == ptx.Signed) + c }
	case part == "hi" && m.Flag("sat"):
		product = func(a, b, c, _ uint64) uint64 {
			return clamp(int64(t.Extend(factor.Extend(a)*factor.Extend(b)>>highHalf)+t.Extend(c)), t)
		}
	case part == "hi":
		product = func(a, b, c, _ uint64) uint64 { return factor.Extend(a)*factor.Extend(b)>>highHalf + c }
	default:
		if part == "wide" {
			addend.Bits *= 2
		}
		product = func(a, b, c, _ uint64) uint64 { return factor.Extend(a)*factor.Extend(b) + c }
	}
	if opcode[:3] == "mul" {
		return op(product, t, t)
	}
	return op(product, t, t, addend)
}

func high64(a, b uint64, signed bool) uint64 {
	high, _ := bits.Mul64(a, b)
	if signed {
		high -= a>>63*b + b>>63*a
	}
	return high
}

// divide gives all ones for a divisor of zero, where PTX promises only that nothing traps.
func divide(remainder bool, t ptx.Type) Op {
	return op(func(a, b, _, _ uint64) uint64 {
		switch signed := t.Kind == ptx.Signed; {
		case b == 0:
			return ^uint64(0)
		case signed && remainder:
			return uint64(int64(t.Extend(a)) % int64(t.Extend(b)))
		case signed:
			return uint64(int64(t.Extend(a)) / int64(t.Extend(b)))
		case remainder:
			return a % b
		}
		return a / b
	}, t, t)
}

func dotProduct(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	left, right := ptx.Type{Kind: t.Kind, Bits: 8}, ptx.Type{Kind: m.Type().Kind, Bits: 8}
	first := uint8(0)
	if opcode == "dp2a" {
		left.Bits, first = 16, 16*uint8(Bit(m.Take("lo", "hi") == "hi"))
	}
	return op(func(a, b, c, _ uint64) uint64 {
		for i := range 32 / left.Bits {
			c += left.Extend(a>>(i*left.Bits)) * right.Extend(b>>(first+8*i))
		}
		return c
	}, t, t, t)
}

// Chained is an addition, subtraction or multiply-add that reads or writes the carry flag. As in the
// hardware, a subtraction adds the complement, so its flag is set when it does not borrow.
type Chained struct {
	Compute func(a, b, c, carry uint64) (result, carryOut uint64)
	Sources []ptx.Type
}

// FindChained is Find for add.cc, addc, and the same forms of sub and mad.
func FindChained(opcode string, m *ptx.Modifiers) Chained {
	t, reads, writes := m.Type(), len(opcode) == 4, m.Flag("cc")
	terms, sources := func(a, b, _ uint64) (uint64, uint64) { return a, b }, []ptx.Type{t, t}
	switch opcode[:3] {
	case "sub":
		terms = func(a, b, _ uint64) (uint64, uint64) { return a, ^b & t.Mask() }
	case "mad":
		product := multiply("mul", t, m).Compute
		if product == nil {
			return Chained{}
		}
		terms, sources = func(a, b, c uint64) (uint64, uint64) { return product(a, b, 0, 0) & t.Mask(), c }, append(sources, t)
	}
	return Chained{Sources: sources, Compute: func(a, b, c, carry uint64) (uint64, uint64) {
		in := Bit(opcode == "sub")
		if reads {
			in = carry
		}
		x, y := terms(a, b, c)
		sum, out := bits.Add64(x, y, in)
		if writes {
			carry = out | sum>>t.Bits
		}
		return sum, carry
	}}
}
