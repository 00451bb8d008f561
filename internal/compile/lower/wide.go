package lower

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// lowerWideTypes turns fp128 and x86_fp80 into i128, and their operations into calls to the device
// library. It does the same for the conversions of 128-bit integers, on which the back end crashes,
// and for their division, which it does one bit at a time. It reports whether the library is needed.
func lowerWideTypes(module *ir.Module) (callsLibrary bool, findings []Finding) {
	w := wideLowering{adapters: newAdapters(module), replaced: map[string]string{}}
	for function := range module.All(ir.Declaration) {
		if mentionsWideType(function.Head) {
			callsLibrary = true
			w.replaceFunction(function)
		}
	}
	for function := range module.All(ir.Definition) {
		for i, line := range function.Body {
			if mentionsWideType(line) || containsAny(line, "itofp", "fptosi", "fptoui", "div ", "rem ") {
				function.Body[i] = w.lowerInstruction(line)
			}
		}
	}
	module.Remove(func(entry *ir.Entry) bool {
		_, gone := w.replaced[entry.Name]
		return gone
	})
	for _, entry := range module.Entries {
		retypeEntry(entry)
	}
	return callsLibrary || len(w.adapters.made) > 0, w.findings
}

type wideLowering struct {
	adapters *adapters
	replaced map[string]string // from a function's name to its stand-in's; empty where there is none
	findings []Finding
}

// replaceFunction finds a stand-in for an intrinsic or for a function of the compiler's runtime.
func (w *wideLowering) replaceFunction(function *ir.Entry) {
	op := signatureOf(function)
	name := strings.TrimPrefix(function.Name, "@")
	switch intrinsic, isIntrinsic := strings.CutPrefix(name, "llvm."); {
	case isIntrinsic:
		op.name = intrinsicStem(intrinsic)
	case name == "__mulxc3" || name == "__multc3":
		op.name = "complex_mul"
	case name == "__divxc3" || name == "__divtc3":
		op.name = "complex_div"
	case op.format() == binary128 && strings.HasSuffix(name, "l") && isLibraryMath(name[:len(name)-1]):
		// The library's own sinl is x87's; this host's long double is binary128.
		op.name = name[:len(name)-1]
	default:
		return
	}
	w.replaced[function.Name] = w.adapters.find(op)
}

func signatureOf(function *ir.Entry) operation {
	result, parameters := function.Signature()
	op := operation{result: typeOf(result)}
	for _, parameter := range parameters {
		typ, _ := parameter.CutType()
		op.parameters = append(op.parameters, typeOf(typ))
	}
	return op
}

// intrinsicStem drops the types from a name such as "ldexp.f80.i32".
func intrinsicStem(name string) string {
	parts := strings.Split(name, ".")
	for len(parts) > 1 && strings.ContainsAny(parts[len(parts)-1], "0123456789") {
		parts = parts[:len(parts)-1]
	}
	return strings.Join(parts, ".")
}

func (w *wideLowering) lowerInstruction(line string) string {
	in := ir.ParseInstruction(line)
	if callee, _ := in.Callee(); callee != "" {
		standIn, replaced := w.replaced[callee]
		if !replaced {
			return line
		}
		if standIn == "" {
			w.refuse(in, "the builtin '"+intrinsicStem(strings.TrimPrefix(callee, "@llvm."))+"'")
			return line
		}
		return redirect(in, callee, standIn)
	}
	if in.Opcode == "atomicrmw" && in.Operands.Index("xchg") < 0 && hasWideType(in.Operands) {
		w.refuse(in, "atomic arithmetic")
	}
	op, values := operationOf(in)
	if !needsLowering(op, values) {
		return line
	}
	adapter := w.adapters.find(op)
	if adapter == "" {
		w.refuse(in, fmt.Sprintf("the conversion from %s to %s", op.parameters[0], op.result))
		return line
	}
	return op.callInPlaceOf(in, adapter, values)
}

func redirect(call ir.Instruction, from, to string) string {
	call.Operands[call.Operands.Index(from)].Text = to
	return call.String()
}

func (op operation) callInPlaceOf(in ir.Instruction, adapter string, values []string) string {
	return fmt.Sprintf("  %s = call %s %s(%s)%s", in.Result, op.result, adapter, op.arguments(values), in.Attachments)
}

func (w *wideLowering) refuse(in ir.Instruction, what string) {
	w.findings = append(w.findings, errorAt(in, what+" is not available for long double and __float128 in device code"))
}

// operationOf describes arithmetic, a comparison or a conversion. For the rest the name is empty.
func operationOf(in ir.Instruction) (op operation, values []string) {
	operands := in.Operands
	switch in.Opcode {
	case "fcmp":
		op.name = "fcmp." + operands.At(0)
		operands = operands[min(1, len(operands)):]
	case "fadd", "fsub", "fmul", "fdiv", "frem", "fneg", "sdiv", "udiv", "srem", "urem":
		op.name = in.Opcode
	case "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui", "bitcast":
		sides := operands.Split("to")
		if len(sides) != 2 {
			return operation{}, nil
		}
		from, value := sides[0].CutType()
		return operation{in.Opcode, typeOf(sides[1]), []valueType{typeOf(from)}}, []string{value.Text()}
	default:
		return operation{}, nil
	}
	typ, rest := operands.CutType()
	op.result = typeOf(typ)
	for _, value := range rest.Split(",") {
		op.parameters = append(op.parameters, op.result)
		values = append(values, value.Text())
	}
	if in.Opcode == "fcmp" {
		op.result.element = "i1"
	}
	return op, values
}

func needsLowering(op operation, values []string) bool {
	if len(values) == 0 {
		return false
	}
	types := []valueType{op.result, op.parameters[0]}
	switch op.name {
	case "bitcast": // between types of 128 bits it stays valid
		return op.format() == x87
	case "sdiv", "udiv", "srem", "urem":
		return op.result.element == "i128" && !isPowerOfTwo(values[len(values)-1])
	case "sitofp", "uitofp", "fptosi", "fptoui":
		if slices.ContainsFunc(types, func(t valueType) bool { return t.integerBits() > 64 && t.integerBits() <= 128 }) {
			return true
		}
	}
	return op.format() != ""
}

func isPowerOfTwo(constant string) bool {
	value, ok := new(big.Int).SetString(constant, 10)
	return ok && value.Sign() > 0 && int(value.TrailingZeroBits()) == value.BitLen()-1
}
