package alu

import "warpcc/tests/executor/ptx"

// The outcomes of a comparison. An operator is the set of those for which it holds.
const (
	less = 1 << iota
	equal
	greater
	unordered
)

// A comparison gives two bits, for the two predicates that setp can write.
const (
	holds = 0b01
	fails = 0b10
)

func selection(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	switch opcode {
	case "selp":
		return op(func(a, b, c, _ uint64) uint64 { return b ^ (a^b)&-c }, t, t, predicate())
	case "setp":
		return test(t, m)
	case "slct":
		tested := m.Type()
		*m = append(ptx.Modifiers{"ge"}, *m...)
		compare := comparison(tested, m)
		return op(func(a, b, c, _ uint64) uint64 { return b ^ (a^b)&-(compare(c, 0, 0, 0)&holds) }, t, t, tested)
	}
	source, truth := m.Type(), t.Element().Mask()
	if t.IsFloat() {
		truth = Format(t).One()
	}
	if source.Packed {
		truth &= 0xffff
		return test(source, m).then(func(both uint64) uint64 { return both&1*truth | both>>1*truth<<16 })
	}
	return test(source, m).then(func(both uint64) uint64 { return both & holds * truth })
}

// test is setp. For a packed type, its two bits are those of the two halves.
func test(t ptx.Type, m *ptx.Modifiers) Op {
	compare := comparison(t.Element(), m)
	if compare == nil {
		return Op{}
	}
	if each := compare; t.Packed {
		compare = func(a, b, _, _ uint64) uint64 {
			return each(a&0xffff, b&0xffff, 0, 0)&holds | each(a>>16, b>>16, 0, 0)&holds<<1
		}
	}
	operator := m.Take("and", "or", "xor")
	if operator == "" {
		return op(compare, t, t)
	}
	combine := logic(operator, t, m).Compute
	return op(func(a, b, c, _ uint64) uint64 { return combine(compare(a, b, 0, 0), c*0b11, 0, 0) }, t, t, predicate())
}

func comparison(t ptx.Type, m *ptx.Modifiers) Func {
	wanted := outcomes(m.TakeFunc(func(word string) bool { return outcomes(word) != 0 }))
	if wanted == 0 {
		return nil
	}
	if !t.IsFloat() {
		flip := order(t)
		return func(a, b, _, _ uint64) uint64 { return fails - wanted>>(Bit(a^flip >= b^flip)+Bit(a^flip > b^flip))&1 }
	}
	f, flushes := Format(t), m.Flag("ftz")
	return func(a, b, _, _ uint64) uint64 {
		if flushes {
			a, b = f.Flush(a), f.Flush(b)
		}
		x, y := f.Value(a), f.Value(b)
		outcome := Bit(x < y)*less | Bit(x == y)*equal | Bit(x > y)*greater | Bit(f.IsNaN(a) || f.IsNaN(b))*unordered
		return fails - Bit(wanted&outcome != 0)
	}
}

func outcomes(operator string) uint64 {
	switch operator {
	case "eq":
		return equal
	case "ne":
		return less | greater
	case "lt", "lo":
		return less
	case "le", "ls":
		return less | equal
	case "gt", "hi":
		return greater
	case "ge", "hs":
		return greater | equal
	case "equ", "neu", "ltu", "leu", "gtu", "geu":
		return outcomes(operator[:2]) | unordered
	case "num":
		return less | equal | greater
	case "nan":
		return unordered
	}
	return 0
}
