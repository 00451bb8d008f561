package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// adapters adds to a module one small function for each operation, which fits it to the library.
// An instruction then becomes exactly one call, and the numbering of values does not change.
type adapters struct {
	module   *ir.Module
	declared map[string]bool
	made     map[string]bool
}

func newAdapters(module *ir.Module) *adapters {
	a := &adapters{module: module, declared: map[string]bool{}, made: map[string]bool{}}
	for _, entry := range module.Entries {
		if strings.HasPrefix(entry.Name, "@__") {
			a.declared[entry.Name] = true
		}
	}
	return a
}

// find returns the name of an operation's adapter, or nothing if the library cannot do it.
func (a *adapters) find(op operation) string {
	return a.define(op, func(b *body) value {
		if op.result.lanes > 0 {
			return b.eachLane(op)
		}
		return b.scalar(op)
	})
}

// define adds a function unless it is there already. Its body fails by returning the zero value.
func (a *adapters) define(op operation, write func(*body) value) string {
	name := op.symbol()
	if a.made[name] {
		return name
	}
	b := &body{adapters: a}
	for i, parameter := range op.parameterNames() {
		b.parameters = append(b.parameters, value{op.parameters[i].String(), parameter})
	}
	result := write(b)
	if result == (value{}) {
		return ""
	}
	a.made[name] = true
	head := fmt.Sprintf("define internal %s %s(%s) alwaysinline nounwind {", op.result, name, op.arguments(op.parameterNames()))
	a.module.Add(head, append(b.lines, "  ret "+strings.TrimSpace(result.String()))...)
	return name
}

// value is an operand with its type.
type value struct{ typ, name string }

func (v value) String() string { return v.typ + " " + v.name }

// body collects an adapter's instructions.
type body struct {
	*adapters
	parameters []value
	lines      []string
}

func (b *body) emit(typ, instruction string) value {
	if typ == "void" {
		b.lines = append(b.lines, "  "+instruction)
		return value{typ: typ}
	}
	name := fmt.Sprintf("%%v%d", len(b.lines))
	b.lines = append(b.lines, "  "+name+" = "+instruction)
	return value{typ, name}
}

func (b *body) call(result, function string, arguments ...value) value {
	texts := make([]string, len(arguments))
	for i, argument := range arguments {
		texts[i] = argument.String()
	}
	return b.emit(result, fmt.Sprintf("call %s %s(%s)", result, function, strings.Join(texts, ", ")))
}

// external declares a function and calls it.
func (b *body) external(result, function string, arguments ...value) value {
	if !b.declared[function] {
		b.declared[function] = true
		types := make([]string, len(arguments))
		for i, argument := range arguments {
			types[i] = argument.typ
		}
		b.module.Add(fmt.Sprintf("declare %s %s(%s)", result, function, strings.Join(types, ", ")))
	}
	return b.call(result, function, arguments...)
}

func (b *body) library(result, function, suffix string, arguments ...value) value {
	return b.external(result, "@"+libraryPrefix+function+"_"+suffix, arguments...)
}

// cast converts unless the value has the type already.
func (b *body) cast(opcode string, from value, to string) value {
	if from.typ == to {
		return from
	}
	return b.emit(to, fmt.Sprintf("%s %s to %s", opcode, from, to))
}

func (b *body) hasAnyBit(bits value, mask string) value {
	common := b.emit("i32", fmt.Sprintf("and %s, %s", bits, mask))
	return b.emit("i1", fmt.Sprintf("icmp ne %s, 0", common))
}

func (b *body) pair(typ string, first, second value) value {
	half := b.emit(typ, fmt.Sprintf("insertvalue %s poison, %s, 0", typ, first))
	return b.emit(typ, fmt.Sprintf("insertvalue %s, %s, 1", half, second))
}

// twoResults calls a function that returns one result and stores the other.
func (b *body) twoResults(op operation, second string) value {
	slot := b.emit("ptr", "alloca "+second)
	first := b.library(string(op.format()), op.name, op.format().suffix(), append(b.parameters, slot)...)
	return b.pair(op.result.element, first, b.emit(second, fmt.Sprintf("load %s, %s", second, slot)))
}

func (b *body) eachLane(op operation) value {
	scalar := b.find(op.scalar())
	if scalar == "" {
		return value{}
	}
	vector := value{op.result.String(), "poison"}
	for lane := range op.result.lanes {
		arguments := slices.Clone(b.parameters)
		for i, parameter := range op.parameters {
			if parameter.lanes > 0 {
				arguments[i] = b.emit(parameter.element, fmt.Sprintf("extractelement %s, i32 %d", arguments[i], lane))
			}
		}
		element := b.call(op.result.element, scalar, arguments...)
		vector = b.emit(vector.typ, fmt.Sprintf("insertelement %s, %s, i32 %d", vector, element, lane))
	}
	return vector
}

func (b *body) scalar(op operation) value {
	if len(op.parameters) == 0 || op.parameters[0].lanes > 0 {
		return value{}
	}
	wide, suffix, result, x := string(op.format()), op.format().suffix(), op.result.element, b.parameters[0]
	if predicate, ok := strings.CutPrefix(op.name, "fcmp."); ok {
		return b.hasAnyBit(b.library("i32", "compare", suffix, b.parameters...), relations(predicate))
	}
	switch op.name {
	case "fadd", "fsub", "fmul", "fdiv", "fneg":
		return b.library(wide, op.name[1:], suffix, b.parameters...)
	case "sdiv", "udiv", "srem", "urem":
		return b.library(result, op.name[1:], integerSuffix(op.name[0] == 's'), b.parameters...)
	case "fpext", "fptrunc", "sitofp", "uitofp", "fptosi", "fptoui", "bitcast":
		return b.convert(op)
	case "fmuladd": // the host rounds twice
		return b.library(wide, "add", suffix, b.library(wide, "mul", suffix, b.parameters[:2]...), b.parameters[2])
	case "is.fpclass":
		return b.hasAnyBit(b.library("i32", "class", suffix, x), b.parameters[1].name)
	case "is.constant":
		return value{"i1", "false"}
	case "canonicalize", "arithmetic.fence":
		return x
	case "lrint", "lround", "llrint", "llround":
		return b.cast("trunc", b.library("i64", "ll"+strings.TrimLeft(op.name, "l"), suffix, x), result)
	}
	if strings.HasPrefix(result, "{") {
		return b.twoValued(op)
	}
	if name := libraryName(op.name); isLibraryMath(name) {
		return b.library(result, name, suffix, b.parameters...)
	}
	return value{}
}

func (b *body) twoValued(op operation) value {
	wide, suffix := string(op.format()), op.format().suffix()
	switch op.name {
	case "frexp":
		return b.twoResults(op, "i32")
	case "modf", "complex_mul", "complex_div":
		return b.twoResults(op, wide)
	case "sincos":
		sine := b.library(wide, "sin", suffix, b.parameters...)
		return b.pair(op.result.element, sine, b.library(wide, "cos", suffix, b.parameters...))
	}
	return value{}
}

// relations gives the results of the library's comparison for which a predicate holds: the sum of
// 1 for equal, 2 for greater, 4 for less and 8 for unordered.
func relations(predicate string) string {
	return fmt.Sprint(slices.Index(strings.Fields("false oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une true"), predicate))
}

func integerSuffix(signed bool) string {
	if signed {
		return "i128"
	}
	return "u128"
}

// libraryName is C's name for an instruction or an intrinsic.
func libraryName(operation string) string {
	switch operation {
	case "frem":
		return "fmod"
	case "minnum":
		return "fmin"
	case "maxnum":
		return "fmax"
	case "roundeven", "nearbyint":
		return "rint"
	case "scalbn":
		return "ldexp"
	}
	return operation
}

// isRoundedMath holds for the functions whose result is rounded, and whose types are all one.
func isRoundedMath(name string) bool {
	return slices.Contains(strings.Fields(`sqrt cbrt hypot fma pow exp exp2 exp10 expm1 log log2 log10 log1p
		sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh`), name)
}

func isLibraryMath(name string) bool {
	return isRoundedMath(name) || slices.Contains(strings.Fields(`fabs copysign fmin fmax fdim fmod remainder remquo
		floor ceil trunc round rint nearbyint lrint llrint lround llround
		ldexp scalbn scalbln frexp modf ilogb logb nextafter sincos powi`), name)
}
