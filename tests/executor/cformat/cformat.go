// Package cformat formats text as C's printf does.
package cformat

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Arguments gives the values for the conversions, in order.
type Arguments interface {
	Integer(size uint64) uint64
	Float() float64
	String(limit int) string // limit is -1 for the whole string
}

const maxWidth = 1 << 16

type conversion struct {
	flags, length    string
	width, precision int // precision is -1 if none is given
	verb             byte
}

// Format returns the text, or an error that names a conversion which it does not know.
func Format(format string, args Arguments) (string, error) {
	var text strings.Builder
	for {
		plain, rest, found := strings.Cut(format, "%")
		text.WriteString(plain)
		if !found {
			return text.String(), nil
		}
		var c conversion
		c, format = parse(rest, args)
		converted, known := c.convert(args)
		if !known {
			return "", fmt.Errorf("conversion %%%s", rest[:len(rest)-len(format)])
		}
		text.WriteString(converted)
	}
}

func parse(format string, args Arguments) (c conversion, rest string) {
	take := func(set string) string {
		before := format
		format = strings.TrimLeft(format, set)
		return before[:len(before)-len(format)]
	}
	number := func() int {
		n, _ := strconv.Atoi(take("0123456789"))
		if take("*") != "" {
			n = int(int32(args.Integer(4)))
		}
		return max(-maxWidth, min(n, maxWidth))
	}
	c.flags, c.precision = take("-+ #0"), -1
	if c.width = number(); c.width < 0 {
		c.flags, c.width = c.flags+"-", -c.width
	}
	if take(".") != "" {
		c.precision = max(number(), -1)
	}
	if c.length = take("hlzjt"); format == "" {
		return c, ""
	}
	c.verb = format[0]
	return c, format[1:]
}

func (c conversion) has(flag string) bool { return strings.Contains(c.flags, flag) }

func (c conversion) convert(args Arguments) (text string, known bool) {
	switch c.verb {
	case '%':
		return "%", true
	case 'c':
		return c.pad("", string([]byte{byte(args.Integer(4))}), false), true
	case 's':
		return c.pad("", args.String(c.precision), false), true
	case 'p':
		if address := args.Integer(8); address != 0 {
			return c.pad("0x", strconv.FormatUint(address, 16), true), true
		}
		return c.pad("", "(nil)", false), true
	case 'd', 'i', 'u', 'o', 'x':
		return c.integer(args), true
	case 'e', 'f', 'g', 'a':
		return c.float(args.Float()), true
	case 'X', 'E', 'F', 'G', 'A':
		c.verb += 'a' - 'A'
		text, _ = c.convert(args)
		return strings.ToUpper(text), true
	}
	return "", false
}

func (c conversion) pad(prefix, body string, mayUseZeros bool) string {
	room := max(c.width-len(prefix)-len(body), 0)
	switch {
	case c.has("-"):
		return prefix + body + strings.Repeat(" ", room)
	case c.has("0") && mayUseZeros:
		return prefix + strings.Repeat("0", room) + body
	}
	return strings.Repeat(" ", room) + prefix + body
}

func (c conversion) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case c.has("+"):
		return "+"
	case c.has(" "):
		return " "
	}
	return ""
}

func (c conversion) integer(args Arguments) string {
	var value uint64
	unused := 0
	if strings.Trim(c.length, "h") == "" {
		value, unused = args.Integer(4), 64-32>>len(c.length)
	} else {
		value = args.Integer(8)
	}
	signed := int64(value<<unused) >> unused
	value = value << unused >> unused
	prefix, base := "", 10
	switch c.verb {
	case 'd', 'i':
		if prefix = c.sign(signed < 0); signed < 0 {
			value = uint64(-signed)
		}
	case 'o':
		base = 8
	case 'x':
		if base = 16; c.has("#") && value != 0 {
			prefix = "0x"
		}
	}
	digits := strings.TrimPrefix(strconv.FormatUint(value, base), "0")
	least := c.precision
	if least < 0 {
		least = 1
	}
	if c.verb == 'o' && c.has("#") {
		least = max(least, len(digits)+1)
	}
	return c.pad(prefix, strings.Repeat("0", max(least-len(digits), 0))+digits, c.precision < 0)
}

func (c conversion) float(x float64) string {
	sign := c.sign(math.Signbit(x))
	switch x = math.Abs(x); {
	case math.IsNaN(x):
		return c.pad(sign, "nan", false)
	case math.IsInf(x, 0):
		return c.pad(sign, "inf", false)
	case c.verb == 'a':
		digits, exponent, _ := strings.Cut(strconv.FormatFloat(x, 'x', c.precision, 64)[2:], "p")
		return c.pad(sign+"0x", digits+"p"+exponent[:1]+strings.TrimPrefix(exponent[1:], "0"), true)
	case c.precision < 0:
		c.precision = 6
	case c.precision == 0 && c.verb == 'g':
		c.precision = 1
	}
	layout := "%.*" + string(rune(c.verb))
	if c.has("#") {
		layout = "%#" + layout[1:]
	}
	return c.pad(sign, fmt.Sprintf(layout, c.precision, x), true)
}
