package alu

import (
	"math"

	"warpcc/tests/executor/float"
	"warpcc/tests/executor/ptx"
)

// Format is the format of a floating-point type's elements.
func Format(t ptx.Type) float.Format {
	switch {
	case t.Kind == ptx.Brain:
		return float.Brain
	case t.Kind == ptx.Tensor:
		return float.Tensor
	case t.Kind == ptx.E4M3:
		return float.E4M3
	case t.Kind == ptx.E5M2:
		return float.E5M2
	case t.Bits == 16:
		return float.Half
	case t.Bits == 32:
		return float.Single
	}
	return float.Double
}

func roundingMode(name string) float.Mode {
	switch name {
	case "rz", "rzi":
		return float.Zero
	case "rm", "rmi":
		return float.Down
	case "rp", "rpi":
		return float.Up
	case "rna":
		return float.Away
	}
	return float.Nearest
}

func floating(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	f, flushes := Format(t), m.Flag("ftz")
	var o Op
	switch {
	case opcode == "min" || opcode == "max":
		o = extreme(opcode == "max", t, m)
	case opcode == "testp":
		return classify(t, m)
	case m.Flag("approx"):
		o = approximate(opcode, t, flushes)
	default:
		o = arithmetic(opcode, t, m)
	}
	if compute := o.Compute; flushes && compute != nil {
		isProduct := opcode == "mul" || opcode == "fma" || opcode == "mad" || opcode == "div"
		o.Compute = func(a, b, c, _ uint64) uint64 {
			a, b, c = f.Flush(a), f.Flush(b), f.Flush(c)
			result := compute(a, b, c, 0)
			if isProduct && f.IsLeastNormal(result) && result != c { // it is flushed if only the coarser steps of subnormals rounded it up
				twice := func(x uint64) uint64 { return f.Add(x, x, float.Nearest) }
				return f.Flush(f.Mul(compute(twice(a), b, twice(c), 0), f.Round(0.5, float.Nearest), float.Zero))
			}
			return f.Flush(result)
		}
	}
	return limited(o, f, m)
}

// limited applies .sat and .relu.
func limited(o Op, f float.Format, m *ptx.Modifiers) Op {
	if m.Flag("sat") {
		return o.then(func(a uint64) uint64 { return min(a, f.One()) * Bit(a&f.Sign() == 0 && !f.IsNaN(a)) })
	}
	if m.Flag("relu") {
		return o.then(func(a uint64) uint64 { return a * Bit(a&f.Sign() == 0) })
	}
	return o
}

func arithmetic(opcode string, t ptx.Type, m *ptx.Modifiers) Op {
	f, mode := Format(t), roundingMode(m.Take("rn", "rz", "rm", "rp", "full"))
	switch opcode {
	case "add":
		return op(func(a, b, _, _ uint64) uint64 { return f.Add(a, b, mode) }, t, t)
	case "sub":
		return op(func(a, b, _, _ uint64) uint64 { return f.Add(a, withSign(f, b, ^b), mode) }, t, t)
	case "mul":
		return op(func(a, b, _, _ uint64) uint64 { return f.Mul(a, b, mode) }, t, t)
	case "fma", "mad":
		return op(func(a, b, c, _ uint64) uint64 { return f.FMA(a, b, c, mode) }, t, t, t)
	case "div":
		return op(func(a, b, _, _ uint64) uint64 { return f.Div(a, b, mode) }, t, t)
	case "rcp":
		return op(func(a, _, _, _ uint64) uint64 { return f.Div(f.One(), a, mode) }, t)
	case "sqrt":
		return op(func(a, _, _, _ uint64) uint64 { return f.Sqrt(a, mode) }, t)
	case "neg":
		return op(func(a, _, _, _ uint64) uint64 { return withSign(f, a, ^a) }, t)
	case "abs":
		return op(func(a, _, _, _ uint64) uint64 { return withSign(f, a, 0) }, t)
	case "copysign":
		return op(func(a, b, _, _ uint64) uint64 { return a&f.Sign() | b&^f.Sign() }, t, t)
	}
	return Op{}
}

// withSign changes a sign as the adder does it, which treats a NaN as any sum does.
func withSign(f float.Format, a, sign uint64) uint64 {
	if f.IsNaN(a) {
		return f.Add(a, 0, float.Nearest)
	}
	return a&^f.Sign() | sign&f.Sign()
}

func extreme(greatest bool, t ptx.Type, m *ptx.Modifiers) Op {
	f, keepsNaN := Format(t), m.Flag("NaN")
	byMagnitude := m.Flag("xorsign") && m.Flag("abs")
	return op(func(a, b, _, _ uint64) uint64 {
		sign := (a ^ b) & f.Sign() * Bit(byMagnitude)
		if byMagnitude {
			a, b = a&^f.Sign(), b&^f.Sign()
		}
		switch {
		case f.IsNaN(a) && f.IsNaN(b) || keepsNaN && (f.IsNaN(a) || f.IsNaN(b)):
			return f.Add(a, b, float.Nearest)
		case f.IsNaN(a):
			return b | sign
		case f.IsNaN(b):
			return a | sign
		case greatest:
			return f.Round(max(f.Value(a), f.Value(b)), float.Nearest) | sign
		}
		return f.Round(min(f.Value(a), f.Value(b)), float.Nearest) | sign
	}, t, t)
}

func classify(t ptx.Type, m *ptx.Modifiers) Op {
	f := Format(t)
	var is func(magnitude uint64) bool
	switch m.Take("finite", "infinite", "number", "notanumber", "normal", "subnormal") {
	case "finite":
		is = func(a uint64) bool { return a <= f.Largest() }
	case "infinite":
		is = func(a uint64) bool { return a == f.Largest()+1 }
	case "number":
		is = func(a uint64) bool { return !f.IsNaN(a) }
	case "notanumber":
		is = f.IsNaN
	case "normal": // zero counts
		is = func(a uint64) bool { return a <= f.Largest() && f.Flush(a) == a }
	case "subnormal":
		is = func(a uint64) bool { return f.Flush(a) != a }
	default:
		return Op{}
	}
	return op(func(a, _, _, _ uint64) uint64 { return Bit(is(a &^ f.Sign())) }, t)
}

// approximate rounds the true result, which is within the error that PTX allows the hardware.
func approximate(opcode string, t ptx.Type, flushes bool) Op {
	f := Format(t)
	var function func(float64) float64
	switch opcode {
	case "div":
		return op(func(a, b, _, _ uint64) uint64 {
			if math.Abs(f.Value(b)) > 0x1p126 { // the reciprocal is flushed
				return f.Mul(a, f.Flush(f.Div(f.One(), b, float.Zero)), float.Nearest)
			}
			return f.Div(a, b, float.Nearest)
		}, t, t)
	case "rcp":
		function = func(x float64) float64 { return 1 / x }
	case "sqrt":
		function = math.Sqrt
	case "rsqrt":
		function = func(x float64) float64 { return 1 / math.Sqrt(x) }
	case "sin":
		function = math.Sin
	case "cos":
		function = math.Cos
	case "lg2":
		function = math.Log2
	case "ex2":
		function = math.Exp2
	case "tanh":
		function = math.Tanh
	default:
		return Op{}
	}
	if f == float.Double && flushes { // these read and write the upper word alone
		const lower = 1<<32 - 1
		return op(func(a, _, _, _ uint64) uint64 {
			result := function(f.Value(a &^ lower))
			if math.IsNaN(result) {
				return 0x7fffffff << 32
			}
			return (math.Float64bits(result) + 1<<31) &^ lower
		}, t)
	}
	return op(func(a, _, _, _ uint64) uint64 { return f.Round(function(f.Value(a)), float.Nearest) }, t)
}
