package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// Clang turns __builtin_sin into an intrinsic that the back end cannot select, and __builtin_logb into
// a call to a C library that the GPU does not have. libdevice has all of these, with these signatures.
const (
	mathIntrinsics = "acos asin atan atan2 cos cosh exp exp10 exp2 llrint llround log log10 log2 lrint lround modf pow powi sin sincos sinh tan tanh"
	mathCalls      = "acosh asinh atanh cbrt erf erfc expm1 fdim hypot ilogb lgamma log1p logb nextafter remainder remquo scalbn tgamma"
)

// builtinMath leads the __builtin_ math functions to libdevice. The C++ library calls them from
// its constexpr functions.
func builtinMath() Pass {
	symbols := strings.Fields(mathCalls)
	for name := range strings.FieldsSeq(mathIntrinsics) {
		symbols = append(symbols, "llvm."+name+".")
	}
	return Pass{Symbols: symbols, Run: func(module *ir.Module) []Finding {
		library := libdevice{module, module.Index()}
		var renames []string
		for function := range module.All(ir.Declaration) {
			if replacement := library.replacementFor(function); replacement != "" {
				renames = append(renames, " "+function.Name+"(", " "+replacement+"(")
			}
		}
		replacer := strings.NewReplacer(renames...)
		for function := range module.All(ir.Definition) {
			for i, line := range function.Body {
				if strings.Contains(line, "= frem ") {
					function.Body[i] = library.exactRemainder(line)
				} else if len(renames) > 0 && strings.Contains(line, "call ") {
					function.Body[i] = replacer.Replace(line)
				}
			}
		}
		return nil
	}}
}

// libdevice declares libdevice's functions in a module, for the back end to link.
type libdevice struct {
	module *ir.Module
	index  ir.Index
}

// function takes the name for double, and the type that is wanted.
func (l libdevice) function(name, floatType, result, parameters string) string {
	symbol := "@__nv_" + name
	if floatType == "float" {
		symbol += "f"
	}
	if l.index[symbol] == nil {
		l.index[symbol] = l.module.Add(fmt.Sprintf("declare %s %s(%s)", result, symbol, parameters))
	}
	return symbol
}

func (l libdevice) replacementFor(function *ir.Entry) string {
	name, isIntrinsic := strings.CutPrefix(function.Name[1:], "llvm.")
	name, _, _ = strings.Cut(name, ".")
	result, parameters := function.Signature()
	if len(parameters) == 0 || (parameters[0].At(0) != "float" && parameters[0].At(0) != "double") {
		return ""
	}
	floatType, known := parameters[0].At(0), mathIntrinsics
	if !isIntrinsic {
		known = mathCalls
		if floatType == "float" {
			name = strings.TrimSuffix(name, "f")
		}
	}
	if !slices.Contains(strings.Fields(known), name) {
		return ""
	}
	var types []string
	for _, parameter := range parameters {
		types = append(types, parameter.At(0))
	}
	switch name {
	case "sincos":
		return l.pair(name, floatType, "call void "+l.function(name, floatType, "void", floatType+", ptr, ptr")+"(T %x, ptr %a, ptr %b)",
			"%first = load T, ptr %a")
	case "modf":
		return l.pair(name, floatType, "%first = call T "+l.function(name, floatType, floatType, floatType+", ptr")+"(T %x, ptr %b)")
	case "lrint", "lround":
		if result.Text() != "i64" {
			return ""
		}
		name = "l" + name
	}
	return l.function(name, floatType, result.Text(), strings.Join(types, ", "))
}

// pair defines a function with two results, from lines that set %first and store the second at %b.
func (l libdevice) pair(name, floatType string, lines ...string) string {
	symbol := "@libm." + name + "." + floatType
	lines = slices.Concat([]string{"%a = alloca T", "%b = alloca T"}, lines, []string{
		"%second = load T, ptr %b",
		"%half = insertvalue { T, T } poison, T %first, 0",
		"%both = insertvalue { T, T } %half, T %second, 1",
		"ret { T, T } %both",
	})
	for i, line := range lines {
		lines[i] = "  " + strings.ReplaceAll(line, "T", floatType)
	}
	l.module.Add(fmt.Sprintf("define internal { %[1]s, %[1]s } %[2]s(%[1]s %%x) alwaysinline {", floatType, symbol), lines...)
	return symbol
}

// exactRemainder replaces frem, which the back end computes by a division that rounds.
func (l libdevice) exactRemainder(line string) string {
	in := ir.ParseInstruction(line)
	floatType := in.Operands.At(0)
	if in.Opcode != "frem" || (floatType != "float" && floatType != "double") {
		return line
	}
	operands := in.Operands.Split(",")
	callee := l.function("fmod", floatType, floatType, floatType+", "+floatType)
	in.Opcode, in.Operands = "call", ir.Tokenize(fmt.Sprintf("%s %s(%s, %s %s)", floatType, callee, operands[0].Text(), floatType, operands[1].Text()))
	return in.String()
}
