package float

import (
	"math"
	"math/big"
)

// Add is a + b.
func (f Format) Add(a, b uint64, mode Mode) uint64 {
	if mode == Nearest {
		// Rounding twice does no harm when the first precision is over twice the second.
		return f.result(f.Value(a)+f.Value(b), mode, a, b)
	}
	return f.FMA(a, f.One(), b, mode)
}

// Mul is a × b.
func (f Format) Mul(a, b uint64, mode Mode) uint64 {
	if mode == Nearest || f != Double {
		return f.result(f.Value(a)*f.Value(b), mode, a, b)
	}
	// This zero changes no sum, not even the sign of another zero.
	return f.FMA(a, b, f.signed(0, mode != Down), mode)
}

// FMA is a × b + c, rounded once.
func (f Format) FMA(a, b, c uint64, mode Mode) uint64 {
	x, y, z := f.Value(a), f.Value(b), f.Value(c)
	sum := math.FMA(x, y, z)
	if sum == 0 && mode == Down {
		sum = math.Copysign(0, -math.FMA(-x, y, -z))
	}
	switch {
	case f == Double && mode == Nearest || !finite(x) || !finite(y) || !finite(z):
	case f == Double:
		sum = direct(sum, mode, func(rounded *big.Float) int {
			product := exact(x)
			return product.Add(product.Mul(product, exact(y)), exact(z)).Cmp(rounded)
		})
	default:
		sum = toOdd(sum, x*y, z)
	}
	return f.result(sum, mode, a, b, c)
}

// Div is a / b.
func (f Format) Div(a, b uint64, mode Mode) uint64 {
	x, y := f.Value(a), f.Value(b)
	quotient := x / y
	if f == Double && mode != Nearest && finite(x) && finite(y) && y != 0 {
		quotient = direct(quotient, mode, func(rounded *big.Float) int {
			return exact(x).Cmp(rounded.Mul(rounded, exact(y))) * exact(y).Sign()
		})
	}
	return f.result(quotient, mode, a, b)
}

// Sqrt is the square root of a.
func (f Format) Sqrt(a uint64, mode Mode) uint64 {
	x := f.Value(a)
	root := math.Sqrt(x)
	if f == Double && mode != Nearest && finite(root) {
		root = direct(root, mode, func(rounded *big.Float) int { return exact(x).Cmp(rounded.Mul(rounded, rounded)) })
	}
	return f.result(root, mode, a)
}

// result rounds to the format. A double passes on an operand's NaN, made quiet.
func (f Format) result(x float64, mode Mode, operands ...uint64) uint64 {
	if f != Double || !math.IsNaN(x) {
		return f.Round(x, mode)
	}
	for _, operand := range operands {
		if f.IsNaN(operand) {
			return operand | 1<<51
		}
	}
	return f.NaN()
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// exact has room for every bit of a product of two doubles plus a third.
func exact(x float64) *big.Float { return new(big.Float).SetPrec(4400).SetFloat64(x) }

// direct moves a result that was rounded to nearest to where another mode puts it. compare gives the
// sign of the true result minus the rounded one.
func direct(nearest float64, mode Mode, compare func(rounded *big.Float) int) float64 {
	switch side := compare(exact(nearest)); {
	case side > 0 && (mode == Up || mode == Zero && nearest < 0):
		return math.Nextafter(nearest, math.Inf(1))
	case side < 0 && (mode == Down || mode == Zero && nearest > 0):
		return math.Nextafter(nearest, math.Inf(-1))
	}
	return nearest
}

// toOdd takes the rounded sum of a and b, and makes its last bit odd if it is inexact. Rounding that
// to a narrower format is the same as rounding the true sum.
func toOdd(sum, a, b float64) float64 {
	partOfB := sum - a
	lost := (a - (sum - partOfB)) + (b - partOfB)
	if lost == 0 || math.Float64bits(sum)&1 != 0 {
		return sum
	}
	return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
}
