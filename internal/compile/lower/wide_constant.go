package lower

import (
	"math/big"
	"strings"
)

// Both formats have a sign and 15 bits of exponent.
const (
	exponentBias     = 16383
	infiniteExponent = 0x7fff
	signBit          = 0x8000
)

func (f format) precision() int {
	if f == x87 {
		return 64
	}
	return 113
}

// isSpecialValue recognises +inf, -qnan, +nan and their kin.
func isSpecialValue(text string) bool {
	return len(text) > 1 && (text[0] == '+' || text[0] == '-') && text[1] > '9'
}

// parseConstant returns the bits of a floating-point constant, or nil for any other word. LLVM 22
// prints only the forms 0xK and 0xL; LLVM 23 prints all the others.
func (f format) parseConstant(text string) *big.Int {
	hexadecimal := func(digits string) *big.Int {
		bits, _ := new(big.Int).SetString(digits, 16)
		return bits
	}
	switch {
	case strings.HasPrefix(text, "0xK"), strings.HasPrefix(text, "f0x"):
		return hexadecimal(text[3:])
	case strings.HasPrefix(text, "0xL") && len(text) == 35: // the low half comes first
		return hexadecimal(text[19:] + text[3:19])
	case isSpecialValue(text):
		return f.parseSpecialValue(text)
	case strings.Contains(text, "."):
		return f.parseDecimal(text)
	}
	return nil
}

func (f format) parseSpecialValue(text string) *big.Int {
	kind, payload, _ := strings.Cut(strings.TrimSuffix(text[1:], ")"), "(")
	significand := new(big.Int)
	if payload != "" {
		if _, ok := significand.SetString(payload, 0); !ok {
			return nil
		}
	}
	if kind == "qnan" || kind == "nan" {
		significand.SetBit(significand, f.precision()-2, 1)
	}
	return f.pack(text[0] == '-', infiniteExponent, significand.SetBit(significand, f.precision()-1, 1))
}

func (f format) parseDecimal(text string) *big.Int {
	exact, ok := new(big.Rat).SetString(text)
	if !ok {
		return nil
	}
	negative := text[0] == '-'
	if exact.Abs(exact).Sign() == 0 {
		return f.pack(negative, 0, new(big.Int))
	}
	binade := new(big.Float).SetPrec(1).SetMode(big.ToZero).SetRat(exact).MantExp(nil) - 1
	exponent := max(binade+exponentBias, 1)
	significand := roundToEven(exact, f.precision()-1-(exponent-exponentBias))
	switch length := significand.BitLen(); {
	case length > f.precision():
		significand.Rsh(significand, 1)
		exponent++
	case length < f.precision():
		exponent = 0
	}
	return f.pack(negative, exponent, significand)
}

// roundToEven returns the integer nearest to x times two to the power of scale.
func roundToEven(x *big.Rat, scale int) *big.Int {
	numerator := new(big.Int).Lsh(x.Num(), uint(max(scale, 0)))
	denominator := new(big.Int).Lsh(x.Denom(), uint(max(-scale, 0)))
	quotient, remainder := new(big.Int).QuoRem(numerator, denominator, new(big.Int))
	if remainder.Lsh(remainder, 1).Cmp(denominator)+int(quotient.Bit(0)) > 0 {
		quotient.Add(quotient, big.NewInt(1))
	}
	return quotient
}

// pack takes the significand with its leading bit, which only x87 stores.
func (f format) pack(negative bool, exponent int, significand *big.Int) *big.Int {
	stored := f.precision()
	if f == binary128 {
		stored--
		significand.SetBit(significand, stored, 0)
	}
	if negative {
		exponent |= signBit
	}
	bits := big.NewInt(int64(exponent))
	return bits.Or(bits.Lsh(bits, uint(stored)), significand)
}
