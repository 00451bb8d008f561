package lower

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/format/ir"
)

// format is a wide floating-point type, by its name in the IR.
type format string

const (
	binary128 format = "fp128"
	x87       format = "x86_fp80"
)

// formatOf names a long double of so many bits. One of 64 is no wide format.
func formatOf(bits int) format {
	return map[int]format{64: "double", 80: x87, 128: binary128}[bits]
}

func isWide(typ string) bool { return format(typ) == binary128 || format(typ) == x87 }

// mentionsWideType is a quick test that a name or a string can also pass.
func mentionsWideType(line string) bool { return containsAny(line, string(binary128), string(x87)) }

func hasWideType(tokens ir.Tokens) bool {
	return slices.ContainsFunc(tokens, func(token ir.Token) bool { return isWide(token.Text) })
}

// suffix ends the names of the library's functions for the format.
func (f format) suffix() string {
	if f == x87 {
		return "f80"
	}
	return "f128"
}

// valueType is a vector of elements, or, without lanes, any other type.
type valueType struct {
	element string
	lanes   int
}

func typeOf(tokens ir.Tokens) valueType {
	if lanes, err := strconv.Atoi(tokens.At(1)); err == nil && tokens.At(0) == "<" {
		return valueType{tokens.At(3), lanes}
	}
	return valueType{element: tokens.Text()}
}

func (t valueType) String() string {
	if t.lanes > 0 {
		return fmt.Sprintf("<%d x %s>", t.lanes, t.element)
	}
	return t.element
}

// integerBits is zero unless the elements are integers.
func (t valueType) integerBits() int {
	bits, _ := strconv.Atoi(strings.TrimPrefix(t.element, "i"))
	return bits
}

// operation is an instruction or an intrinsic with its types.
type operation struct {
	name       string // an opcode, "fcmp.olt", or the stem of an intrinsic's name
	result     valueType
	parameters []valueType
}

// format is the first wide type among the parameters and the result, if there is one.
func (op operation) format() format {
	for _, typ := range append(slices.Clip(op.parameters), op.result) {
		if isWide(typ.element) {
			return format(typ.element)
		}
	}
	return ""
}

// arguments puts each value after its type.
func (op operation) arguments(values []string) string {
	typed := make([]string, len(values))
	for i, value := range values {
		typed[i] = op.parameters[i].String() + " " + value
	}
	return strings.Join(typed, ", ")
}

// parameterNames are %a0, %a1 and so on.
func (op operation) parameterNames() []string {
	names := make([]string, len(op.parameters))
	for i := range names {
		names[i] = "%a" + strconv.Itoa(i)
	}
	return names
}

func (op operation) scalar() operation {
	scalar := operation{name: op.name, result: valueType{element: op.result.element}}
	for _, parameter := range op.parameters {
		scalar.parameters = append(scalar.parameters, valueType{element: parameter.element})
	}
	return scalar
}

// symbol is a name that no other operation has, and that retyping leaves alone.
func (op operation) symbol() string {
	name := "warpcc." + op.name
	for _, typ := range append([]valueType{op.result}, op.parameters[:min(1, len(op.parameters))]...) {
		if strings.HasPrefix(typ.element, "{") {
			continue
		}
		if name += "." + typ.element; typ.lanes > 0 {
			name += "x" + strconv.Itoa(typ.lanes)
		}
	}
	return "@" + name
}
