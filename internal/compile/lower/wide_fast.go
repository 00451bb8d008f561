package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// narrowLongDouble makes each operation on long double round its operands to double, compute there
// and widen the result. The optimiser then cancels the conversions between one operation and the
// next, which leaves those at loads and stores. It reports whether there was any such operation.
func narrowLongDouble(module *ir.Module, longDouble format) bool {
	adapters, standIns := newAdapters(module), map[string]string{}
	narrow := func(op operation) string {
		if op.format() != longDouble || op.result.lanes > 0 {
			return ""
		}
		plain := op.name
		op.name = "fast." + plain
		return adapters.define(op, func(b *body) value { return b.inDouble(plain, op) })
	}
	for function := range module.All(ir.Declaration) {
		if mentionsWideType(function.Head) {
			op := signatureOf(function)
			op.name = longDoubleFunction(function.Name)
			standIns[function.Name] = narrow(op)
		}
	}
	for function := range module.All(ir.Definition) {
		if adapters.made[function.Name] {
			continue
		}
		for i, line := range function.Body {
			if !mentionsWideType(line) {
				continue
			}
			in := ir.ParseInstruction(line)
			if callee, _ := in.Callee(); standIns[callee] != "" {
				function.Body[i] = redirect(in, callee, standIns[callee])
			} else if op, values := operationOf(in); len(values) > 0 && narrow(op) != "" {
				function.Body[i] = op.callInPlaceOf(in, narrow(op), values)
			}
		}
	}
	return len(adapters.made) > 0
}

// longDoubleFunction gives "sin" for sinl and for the intrinsic, and nothing for any other kind of name.
func longDoubleFunction(symbol string) string {
	if intrinsic, ok := strings.CutPrefix(symbol, "@llvm."); ok {
		return intrinsicStem(intrinsic)
	}
	if name, ok := strings.CutSuffix(symbol[1:], "l"); ok {
		return name
	}
	return ""
}

// inDouble gives the zero value for what must see the storage format, such as nextafter and frexp.
func (b *body) inDouble(name string, op operation) value {
	var operands []value
	for _, parameter := range b.parameters {
		if isWide(parameter.typ) {
			parameter = b.cast("fptrunc", parameter, "double")
		}
		operands = append(operands, parameter)
	}
	var result value
	switch predicate, compares := strings.CutPrefix(name, "fcmp."); {
	case compares:
		return b.emit("i1", fmt.Sprintf("fcmp %s %s, %s", predicate, operands[0], operands[1].name))
	case name == "fptosi" || name == "fptoui":
		return b.cast(name, operands[0], op.result.element)
	case name == "sitofp" || name == "uitofp":
		result = b.cast(name, operands[0], "double")
	case name == "fneg":
		result = b.emit("double", "fneg "+operands[0].String())
	case slices.Contains([]string{"fadd", "fsub", "fmul", "fdiv"}, name):
		result = b.emit("double", fmt.Sprintf("%s %s, %s", name, operands[0], operands[1].name))
	case isInLibdevice(libraryName(name)):
		result = b.external("double", "@__nv_"+libraryName(name), operands...)
	default:
		return value{}
	}
	return b.cast("fpext", result, op.result.element)
}

func isInLibdevice(name string) bool {
	return isRoundedMath(name) ||
		slices.Contains(strings.Fields("fabs copysign fmin fmax fdim fmod remainder floor ceil trunc round rint ldexp powi"), name)
}
