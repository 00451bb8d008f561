package alu

import (
	"math/bits"

	"warpcc/tests/executor/ptx"
)

func logic(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	switch opcode {
	case "and":
		return op(func(a, b, _, _ uint64) uint64 { return a & b }, t, t)
	case "or":
		return op(func(a, b, _, _ uint64) uint64 { return a | b }, t, t)
	case "xor":
		return op(func(a, b, _, _ uint64) uint64 { return a ^ b }, t, t)
	case "not":
		return op(func(a, _, _, _ uint64) uint64 { return ^a }, t)
	case "cnot":
		return op(func(a, _, _, _ uint64) uint64 { return Bit(a == 0) }, t)
	case "lop3":
		return op(lookUp, t, t, t, t)
	case "shl": // Go's shifts, like PTX's, take any count
		return op(func(a, b, _, _ uint64) uint64 { return a << b }, t, word())
	case "shr":
		if t.Kind == ptx.Signed {
			return op(func(a, b, _, _ uint64) uint64 { return uint64(int64(t.Extend(a)) >> b) }, t, word())
		}
		return op(func(a, b, _, _ uint64) uint64 { return a >> b }, t, word())
	case "shf":
		count := bitCount(m)
		if m.Take("l", "r") == "l" {
			return op(func(a, b, c, _ uint64) uint64 { return (b<<32 | a) << count(c) >> 32 }, t, t, t)
		}
		return op(func(a, b, c, _ uint64) uint64 { return (b<<32 | a) >> count(c) }, t, t, t)
	}
	return permute(t, m)
}

// bitCount brings a count into the range of a word, as .clamp or .wrap says.
func bitCount(m *ptx.Modifiers) func(uint64) uint64 {
	if m.Take("clamp", "wrap") == "clamp" {
		return func(n uint64) uint64 { return min(n, 32) }
	}
	return func(n uint64) uint64 { return n & 31 }
}

func lookUp(a, b, c, table uint64) (result uint64) {
	for row := range uint64(8) {
		// Each operand is inverted where its bit of the row is 0.
		result |= -(table >> row & 1) & (a ^ (row>>2&1 - 1)) & (b ^ (row>>1&1 - 1)) & (c ^ (row&1 - 1))
	}
	return result
}

func permute(t ptx.Type, m *ptx.Modifiers) Op {
	var selectors uint64 // four of the general form, for the values of c's last two bits
	switch m.Take("f4e", "b4e", "rc8", "ecl", "ecr", "rc16") {
	case "f4e":
		selectors = 0x6543_5432_4321_3210
	case "b4e":
		selectors = 0x0123_7012_6701_5670
	case "rc8":
		selectors = 0x3333_2222_1111_0000
	case "ecl":
		selectors = 0x3333_3222_3211_3210
	case "ecr":
		selectors = 0x3210_2210_1110_0000
	case "rc16":
		selectors = 0x3232_1010_3232_1010
	}
	return op(func(a, b, c, _ uint64) (result uint64) {
		if selectors != 0 {
			c = selectors >> (c & 3 * 16)
		}
		for i := range 4 {
			selector := c >> (4 * i)
			chosen := int8((b<<32 | a) >> (selector & 7 * 8))
			if selector&8 != 0 {
				chosen >>= 7
			}
			result |= uint64(uint8(chosen)) << (8 * i)
		}
		return result
	}, t, t, t)
}

func bitField(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	width := uint64(t.Bits)
	switch opcode {
	case "popc":
		return op(func(a, _, _, _ uint64) uint64 { return uint64(bits.OnesCount64(a)) }, t)
	case "clz":
		return op(func(a, _, _, _ uint64) uint64 { return width - uint64(bits.Len64(a)) }, t)
	case "brev":
		return op(func(a, _, _, _ uint64) uint64 { return bits.Reverse64(a) >> (64 - width) }, t)
	case "bfind":
		return findLeading(t, m.Flag("shiftamt"))
	case "fns":
		return op(findNth, t, t, t)
	case "bfe":
		return op(func(a, start, length, _ uint64) uint64 {
			field := ptx.Type{Kind: t.Kind, Bits: uint8(length)}
			if t.Kind == ptx.Signed {
				return field.Extend(uint64(int64(t.Extend(a)) >> uint8(start)))
			}
			return field.Extend(a >> uint8(start))
		}, t, word(), word())
	case "bfi":
		return op(func(a, b, start, length uint64) uint64 {
			field := (uint64(1)<<uint8(length) - 1) << uint8(start)
			return b&^field | a<<uint8(start)&field
		}, t, t, word(), word())
	case "szext":
		count := bitCount(m)
		return op(func(a, b, _, _ uint64) uint64 { return ptx.Type{Kind: t.Kind, Bits: uint8(count(b))}.Extend(a) }, t, t)
	}
	count := bitCount(m)
	return op(func(start, length, _, _ uint64) uint64 { return (1<<count(length) - 1) << count(start) }, t, t)
}

func findLeading(t ptx.Type, asShift bool) Op {
	return op(func(a, _, _, _ uint64) uint64 {
		if a&order(t) != 0 {
			a = ^a & t.Mask()
		}
		if asShift && a != 0 {
			return uint64(int(t.Bits) - bits.Len64(a))
		}
		return uint64(bits.Len64(a) - 1)
	}, t)
}

func findNth(mask, base, offset, _ uint64) uint64 {
	left, step := int64(int32(offset)), int64(1)
	if left < 0 {
		left, step = -left, -1
	}
	if left == 0 {
		left, step = 1, 32
	}
	for at := int64(base); 0 <= at && at < 32; at += step {
		if left -= int64(mask >> at & 1); left == 0 {
			return uint64(at)
		}
	}
	return ^uint64(0)
}
