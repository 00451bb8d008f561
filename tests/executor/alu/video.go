package alu

import "warpcc/tests/executor/ptx"

// video has the instructions on two halves or four bytes, without selectors on their operands.
func video(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	name, lanes := opcode[:len(opcode)-1], opcode[len(opcode)-1]-'0'
	if lanes != 2 && lanes != 4 {
		return Op{}
	}
	result, left := t, t
	if name != "vset" {
		left = m.Type()
	}
	right, each := m.Type(), videoLane(name, m)
	if each == nil {
		return Op{}
	}
	size := 32 / lanes
	result.Bits, left.Bits, right.Bits = size, size, size
	saturates, accumulates := m.Flag("sat"), m.Flag("add")
	return op(func(a, b, sum, _ uint64) (merged uint64) {
		for at := uint8(0); at < 32; at += size {
			lane := uint64(each(int64(left.Extend(a>>at)), int64(right.Extend(b>>at))))
			if saturates {
				lane = clamp(int64(lane), result)
			}
			sum += lane
			merged |= lane & result.Mask() << at
		}
		if accumulates {
			return sum
		}
		return merged
	}, t, t, t)
}

func videoLane(name string, m *ptx.Modifiers) func(a, b int64) int64 {
	switch name {
	case "vadd":
		return func(a, b int64) int64 { return a + b }
	case "vsub":
		return func(a, b int64) int64 { return a - b }
	case "vavrg":
		return func(a, b int64) int64 { return (a + b + int64(Bit(a+b >= 0))) >> 1 }
	case "vabsdiff":
		return func(a, b int64) int64 { return max(a-b, b-a) }
	case "vmin":
		return func(a, b int64) int64 { return min(a, b) }
	case "vmax":
		return func(a, b int64) int64 { return max(a, b) }
	case "vset":
		compare := comparison(ptx.Type{Kind: ptx.Signed, Bits: 64}, m)
		if compare == nil {
			return nil
		}
		return func(a, b int64) int64 { return int64(compare(uint64(a), uint64(b), 0, 0) & 1) }
	}
	return nil
}
