package alu

import (
	"math"

	"warpcc/tests/executor/float"
	"warpcc/tests/executor/ptx"
)

// conversion is cvt. Its source register may be wider than its type, and so may its destination,
// which a signed integer fills with its sign.
func conversion(m *ptx.Modifiers) Op {
	if m.Flag("pack") {
		return packIntegers(m)
	}
	to, from := m.Type(), m.Type()
	if from.Bits == 0 || from.Packed && !to.Packed {
		return Op{}
	}
	var element Op
	switch {
	case from.IsFloat() && to.IsFloat():
		element = floatToFloat(to.Element(), from.Element(), m)
	case from.IsFloat():
		element = floatToInteger(to, from, m)
	case to.IsFloat():
		element = integerToFloat(to, from, m)
	default:
		element = integerToInteger(to, from, m.Flag("sat"))
	}
	each := element.Compute
	switch {
	case from.Packed:
		return op(func(a, _, _, _ uint64) uint64 { return each(a>>from.Bits, 0, 0, 0)<<to.Bits | each(a, 0, 0, 0) }, from)
	case to.Packed:
		return op(func(a, b, _, _ uint64) uint64 { return each(a, 0, 0, 0)<<to.Bits | each(b, 0, 0, 0) }, from, from)
	}
	return element
}

func integerToInteger(to, from ptx.Type, saturates bool) Op {
	if !saturates {
		return op(func(a, _, _, _ uint64) uint64 { return to.Extend(from.Extend(a)) }, from)
	}
	least, greatest := to.Extend(order(to)), to.Mask()^order(to)
	return op(func(a, _, _, _ uint64) uint64 {
		if a = from.Extend(a); from.Kind == ptx.Signed && int64(a) < 0 {
			return uint64(max(int64(a), int64(least)))
		}
		return min(a, greatest)
	}, from)
}

func integerToFloat(to, from ptx.Type, m *ptx.Modifiers) Op {
	f, mode := Format(to), roundingMode(m.Take("rn", "rz", "rm", "rp"))
	m.Flag("ftz") // no integer is subnormal
	return limited(op(func(a, _, _, _ uint64) uint64 {
		if a = from.Extend(a); from.Kind == ptx.Signed && int64(a) < 0 {
			return f.FromInteger(-a, true, mode)
		}
		return f.FromInteger(a, false, mode)
	}, from), f, m)
}

// reader gives the value of a source. In a conversion, .ftz concerns single precision alone.
func reader(from ptx.Type, flushes bool) func(uint64) float64 {
	f, mask := Format(from), from.Mask()
	if flushes && f == float.Single {
		return func(a uint64) float64 { return f.Value(f.Flush(a & mask)) }
	}
	return func(a uint64) float64 { return f.Value(a & mask) }
}

func floatToInteger(to, from ptx.Type, m *ptx.Modifiers) Op {
	read, mode := reader(from, m.Flag("ftz")), roundingMode(m.Take("rni", "rzi", "rmi", "rpi"))
	m.Flag("sat") // it always does
	least, greatest := to.Extend(order(to)), to.Mask()^order(to)
	forNaN := to.Extend(Bit(from.Bits == 64 || to.Bits == 64) << (to.Bits - 1))
	return op(func(a, _, _, _ uint64) uint64 {
		switch x := float.Integral(read(a), mode); {
		case math.IsNaN(x):
			return forNaN
		case x <= float64(int64(least)):
			return least
		case x >= float64(greatest):
			return greatest
		case x < 0:
			return uint64(int64(x))
		default:
			return uint64(x)
		}
	}, from)
}

func floatToFloat(to, from ptx.Type, m *ptx.Modifiers) Op {
	f, flushes, finite := Format(to), m.Flag("ftz"), m.Flag("satfinite")
	rounding := m.Take("rn", "rz", "rm", "rp", "rna", "rni", "rzi", "rmi", "rpi")
	read, mode, integral := reader(from, flushes && f != float.Half), roundingMode(rounding), len(rounding) == 3 && rounding[2] == 'i'
	o := limited(op(func(a, _, _, _ uint64) uint64 {
		x := read(a)
		if integral {
			x = float.Integral(x, mode)
		}
		result := f.Round(x, mode)
		if finite && !math.IsNaN(x) {
			result = result&f.Sign() | min(result&^f.Sign(), f.Largest())
		}
		if flushes && f == float.Single {
			if f.IsLeastNormal(result) { // as for a product
				result = f.Round(f.Value(f.Round(2*x, mode))/2, float.Zero)
			}
			return f.Flush(result)
		}
		return result
	}, from), f, m)
	if f == float.Tensor { // it lies in the upper bits of a word
		return o.then(func(a uint64) uint64 { return a << 13 })
	}
	return o
}

func packIntegers(m *ptx.Modifiers) Op {
	m.Flag("sat")
	var to ptx.Type
	if narrow := m.Take("u2", "s2", "u4", "s4"); narrow != "" {
		to = ptx.Type{Kind: ptx.TypeNamed(narrow[:1] + "8").Kind, Bits: narrow[1] - '0'}
	} else {
		to = m.Type()
	}
	from := m.Type()
	sources := []ptx.Type{from, from}
	if rest := m.Type(); rest.Bits != 0 {
		sources = append(sources, rest)
	}
	return op(func(a, b, c, _ uint64) uint64 {
		return (c<<to.Bits|clamp(int64(int32(a)), to)&to.Mask())<<to.Bits | clamp(int64(int32(b)), to)&to.Mask()
	}, sources...)
}
