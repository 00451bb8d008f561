// Package float does IEEE 754 arithmetic on bit patterns, in every format and rounding mode of PTX.
package float

import (
	"math"
	"math/bits"
)

// Format is a binary format: its bits of exponent times 256, plus its bits of fraction.
type Format uint16

// The formats. E4M3 alone has no infinity, and one NaN of each sign.
const (
	Double Format = 11<<8 | 52
	Single Format = 8<<8 | 23
	Tensor Format = 8<<8 | 10
	Brain  Format = 8<<8 | 7
	Half   Format = 5<<8 | 10
	E5M2   Format = 5<<8 | 2
	E4M3   Format = 4<<8 | 3
)

// Mode is a direction of rounding.
type Mode uint8

// The modes.
const (
	Nearest Mode = iota // ties go to even
	Zero
	Down
	Up
	Away // to nearest, and ties away from zero
)

func (f Format) fraction() int { return int(f & 0xff) }

func (f Format) bias() int { return 1<<(f>>8-1) - 1 }

// Sign is the sign bit.
func (f Format) Sign() uint64 { return 1 << (f>>8 + f&0xff) }

// One is the pattern of 1.
func (f Format) One() uint64 { return uint64(f.bias()) << f.fraction() }

// Largest is the pattern of the greatest finite number. The next one is infinity's.
func (f Format) Largest() uint64 {
	if f == E4M3 {
		return f.Sign() - 2
	}
	return f.Sign() - 1<<f.fraction() - 1
}

// NaN is the one that a GPU makes.
func (f Format) NaN() uint64 {
	if f == Double {
		return 0xfff8 << 48
	}
	return f.Sign() - 1
}

// IsNaN reports whether a pattern is no number.
func (f Format) IsNaN(a uint64) bool {
	return a&^f.Sign() > f.Largest()+1 || a&^f.Sign() == f.Sign()-1
}

// Flush turns a subnormal number into the zero of its sign.
func (f Format) Flush(a uint64) uint64 {
	if a&^f.Sign() < 1<<f.fraction() {
		return a & f.Sign()
	}
	return a
}

// IsLeastNormal reports whether a pattern, of either sign, is the first above the subnormal ones.
func (f Format) IsLeastNormal(a uint64) bool { return a&^f.Sign() == 1<<f.fraction() }

// Value is the number that a pattern stands for.
func (f Format) Value(a uint64) float64 {
	switch {
	case f == Single:
		return float64(math.Float32frombits(uint32(a)))
	case f == Double:
		return math.Float64frombits(a)
	case f.IsNaN(a):
		return math.NaN()
	case a&f.Sign() != 0:
		return -f.Value(a &^ f.Sign())
	case a > f.Largest():
		return math.Inf(1)
	}
	exponent := max(a>>f.fraction(), 1)
	significand := a - (exponent-1)<<f.fraction()
	return math.Ldexp(float64(significand), int(exponent)-f.bias()-f.fraction())
}

// Round gives the pattern for a number. Only Double keeps the payload of a NaN.
func (f Format) Round(x float64, mode Mode) uint64 {
	switch {
	case f == Double:
		return math.Float64bits(x)
	case math.IsNaN(x):
		return f.NaN()
	case f == Single && mode == Nearest:
		return uint64(math.Float32bits(float32(x)))
	case math.IsInf(x, 0):
		return f.signed(f.Largest()+1, x < 0)
	}
	fraction, exponent := math.Frexp(math.Abs(x))
	return f.scaled(uint64(fraction*(1<<53)), exponent-53, math.Signbit(x), mode)
}

// FromInteger gives the pattern for an integer.
func (f Format) FromInteger(magnitude uint64, negative bool, mode Mode) uint64 {
	return f.scaled(magnitude, 0, negative, mode)
}

func (f Format) signed(magnitude uint64, negative bool) uint64 {
	if negative {
		return magnitude | f.Sign()
	}
	return magnitude
}

// scaled rounds significand × 2^exponent.
func (f Format) scaled(significand uint64, exponent int, negative bool, mode Mode) uint64 {
	if significand == 0 {
		return f.signed(0, negative)
	}
	leading := max(exponent+bits.Len64(significand)-1, 1-f.bias())
	var kept, lost uint64 // lost is a fraction of kept's last place
	switch drop := leading - f.fraction() - exponent; {
	case drop <= 0:
		kept = significand << -drop
	case drop <= 64:
		kept, lost = significand>>drop, significand<<(64-drop)
	default:
		lost = 1
	}
	const half = 1 << 63
	outward := mode == Down && negative || mode == Up && !negative
	if outward && lost != 0 || mode == Away && lost >= half || mode == Nearest && lost > half-kept&1 {
		kept++
	}
	// The leading one adds itself to the exponent, and so does a carry.
	magnitude := uint64(leading+f.bias()-1)<<f.fraction() + kept
	if magnitude > f.Largest() {
		magnitude = f.Largest()
		if outward || mode == Nearest || mode == Away {
			magnitude++
		}
	}
	return f.signed(magnitude, negative)
}

// Integral rounds to a whole number.
func Integral(x float64, mode Mode) float64 {
	switch mode {
	case Zero:
		return math.Trunc(x)
	case Down:
		return math.Floor(x)
	case Up:
		return math.Ceil(x)
	}
	return math.RoundToEven(x)
}
