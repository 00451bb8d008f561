package ptx

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
)

const maxDepth = 100

func (p *parser) operand() Operand {
	if p.depth++; p.depth > maxDepth {
		p.fail("the operand is nested too deeply")
	}
	defer func() { p.depth-- }()
	var first Operand
	switch {
	case p.accept("["):
		return p.group(Address, "]")
	case p.accept("{"):
		first = p.group(Vector, "}")
	default:
		first = p.expression(1)
	}
	if p.accept("|") {
		return Operand{Shape: Pair, Elements: []Operand{first, p.primary()}}
	}
	return first
}

func (p *parser) group(shape Shape, closing string) Operand {
	group := Operand{Shape: shape}
	for more := p.text != closing; more; more = p.accept(",") {
		group.Elements = append(group.Elements, p.operand())
	}
	p.expect(closing)
	return group
}

func precedence(operator string) int {
	switch operator {
	case "|":
		return 1
	case "^":
		return 2
	case "&":
		return 3
	case "<<", ">>":
		return 4
	case "+", "-":
		return 5
	case "*", "/":
		return 6
	}
	return 0
}

// expression folds constants, and offsets from a name, as it reads them.
func (p *parser) expression(weakest int) Operand {
	left := p.primary()
	for precedence(p.text) >= weakest && (p.text != "|" || left.Shape == Integer) {
		operator := p.next()
		right := p.expression(precedence(operator) + 1)
		isOffset := left.Shape == Name && (operator == "+" || operator == "-")
		if right.Shape != Integer || left.Shape != Integer && !isOffset || operator == "/" && right.Bits == 0 {
			p.fail("cannot fold the operands of %s", operator)
			break
		}
		left.Bits = fold(operator, left.Bits, right.Bits)
	}
	return left
}

func fold(operator string, a, b uint64) uint64 {
	switch operator {
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "&":
		return a & b
	case "<<":
		return a << b
	case ">>":
		return uint64(int64(a) >> b)
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	}
	return uint64(int64(a) / int64(b))
}

func (p *parser) primary() Operand {
	if p.depth++; p.depth > maxDepth {
		p.fail("the operand is nested too deeply")
	}
	defer func() { p.depth-- }()
	switch {
	case p.text == "(":
		return p.parenthesised()
	case p.text == "-" || p.text == "+" || p.text == "~" || p.text == "!":
		return p.unary(p.next())
	case p.accept("WARP_SZ"):
		return Operand{Shape: Integer, Bits: 32}
	case p.kind == numberToken:
		number := p.number()
		if p.text != "(" {
			return number
		}
		masked := p.parenthesised()
		masked.Byte = uint8(bits.TrailingZeros64(number.Bits)/8 + 1)
		return masked
	}
	name := p.name()
	if name == "generic" && p.text == "(" {
		address := p.parenthesised()
		address.Generic = true
		return address
	}
	for p.kind == dottedToken {
		name += p.next()
	}
	return Operand{Name: name}
}

func (p *parser) parenthesised() Operand {
	p.expect("(")
	inner := p.expression(1)
	p.expect(")")
	return inner
}

func (p *parser) unary(operator string) Operand {
	value := p.primary()
	switch {
	case operator == "+":
	case operator == "!" && value.Shape == Name:
		value.Negated = !value.Negated
	case operator == "!" && value.Shape == Integer:
		value.Bits = 1 - min(value.Bits, 1)
	case operator == "~" && value.Shape == Integer:
		value.Bits = ^value.Bits
	case operator == "-" && value.Shape == Integer:
		value.Bits = -value.Bits
	case operator == "-" && value.Shape == Single:
		value.Bits ^= 1 << 31
	case operator == "-" && value.Shape == Double:
		value.Bits ^= 1 << 63
	default:
		p.fail("cannot fold the operand of %s", operator)
	}
	return value
}

func (p *parser) number() Operand {
	text := strings.ToLower(p.text)
	number := Operand{Shape: Integer}
	var err error
	switch {
	case strings.HasPrefix(text, "0f"):
		number.Shape = Single
		number.Bits, err = strconv.ParseUint(text[2:], 16, 32)
	case strings.HasPrefix(text, "0d"):
		number.Shape = Double
		number.Bits, err = strconv.ParseUint(text[2:], 16, 64)
	case !strings.HasPrefix(text, "0x") && strings.ContainsAny(text, ".e"):
		var value float64
		value, err = strconv.ParseFloat(text, 64)
		number = Operand{Shape: Double, Bits: math.Float64bits(value)}
	default:
		number.Bits, err = strconv.ParseUint(strings.TrimSuffix(text, "u"), 0, 64)
	}
	if err != nil {
		p.fail("%q is no number", p.text)
	}
	p.next()
	return number
}
