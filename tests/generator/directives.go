package generator

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

func (e *expansion) directive(name, inside string) string {
	if name == "" {
		return e.choice(inside)
	}
	for _, group := range []func(*arguments, string) (string, bool){
		(*arguments).control, (*arguments).types, (*arguments).values, (*arguments).memory,
	} {
		if text, known := group(&arguments{e, inside}, name); known {
			return text
		}
	}
	panic("no directive @" + name)
}

func (a *arguments) control(name string) (text string, known bool) {
	switch name {
	case "let": // (name, text)
		key := a.raw()
		a.bound[key] = strings.TrimSpace(a.body())
	case "maybe": // (text)
		if a.oneIn(2) {
			text = a.body()
		}
	case "repeat": // (name, count, text) binds the name to 0, 1 and so on
		key := a.raw()
		for index := range a.number() {
			a.bound[key] = strconv.Itoa(index)
			text += a.body()
		}
		delete(a.bound, key)
	case "use": // (type, variable) lets expressions read it until its block ends
		a.declare(variable{typ: a.typ(), name: a.next()})
	case "nest": // (trips) may give another family, in a loop of so many trips that @loop did not write
		text = a.guest(a.number())
	case "family": // (name)
		wanted, all := a.next(), families()
		text = a.statement(all[slices.IndexFunc(all, func(f family) bool { return f.name == wanted })])
	case "loop": // (type, counter, n, body) is a loop of some shape, in which 0 <= counter < n
		text = a.loop(variable{typ: a.typ(), name: a.next()}, a.number(), a.body)
	case "outside": // (text) goes before the kernel
		a.hoist(&frame{isolated: true})
	case "function": // (definition) does too; its first parameter, and the first argument of a call, is $context
		a.hoist(&frame{})
	case "inlining":
		text = "__device__ " + pick(a.kernel, "", "static", "inline", "__forceinline__", "__noinline__", "static __noinline__")
	default:
		return "", false
	}
	return text, true
}

func (a *arguments) hoist(inner *frame) {
	const placeholder = "\x00"
	outer := a.bound["context"]
	inner.scopes, a.frames, a.bound["context"] = [][]variable{nil}, append(a.frames, inner), placeholder
	definition := a.body()
	a.frames, a.bound["context"] = a.frames[:len(a.frames)-1], outer
	if !inner.isolated {
		a.bound["context"] = strings.Join(append([]string{"h", "t"}, inner.names...), ", ")
	}
	declarations := strings.Join(append([]string{"u64 h", "int t"}, inner.declarations...), ", ")
	a.before.WriteString(strings.Replace(definition, placeholder, declarations, 1) + "\n")
}

func (a *arguments) types(name string) (string, bool) {
	switch name {
	case "integer": // of up to 64 bits
		return string(a.integerType()), true
	case "float":
		return string(pick(a.kernel, f32, f64)), true
	case "unsigned": // (type)
		return string(a.typ().unsigned()), true
	case "bits": // (type)
		return strconv.Itoa(a.typ().bits()), true
	case "max": // (type) is the largest integer
		return a.typ().largest(), true
	case "suffix": // (type) is that of its math functions
		return a.typ().suffix(), true
	}
	return "", false
}

// No expression has a side effect.
func (a *arguments) values(name string) (string, bool) {
	switch name {
	case "value": // (type)
		return a.value(a.typ(), a.between(1, 2)), true
	case "deep": // (type) is a larger expression
		return a.value(a.typ(), a.between(2, 4)), true
	case "leaf": // (type) is a variable or a constant
		return a.value(a.typ(), 0), true
	case "constant": // (type)
		return a.constant(a.typ()), true
	case "test":
		return a.test(1), true
	case "count": // (n) is an int from 0 to n
		text, _ := a.count(a.number())
		return text, true
	case "threads": // in the grid
		return strconv.Itoa(a.threads()), true
	case "block": // is its number of threads
		return strconv.Itoa(a.block.size()), true
	}
	return "", false
}

// These add parameters to the kernel.
func (a *arguments) memory(name string) (string, bool) {
	switch name {
	case "argument": // (type, value) hides a value from the optimiser
		return a.parameter(a.next(), "arg", strings.TrimSpace(a.body())), true
	case "input": // (type, count)
		return a.input(a.typ(), a.number()), true
	case "output": // (type, count)
		typ := a.typ()
		return a.output(string(typ), exactly, typ.bits()/8, a.number()), true
	case "own": // (type, count) is output that belongs to the thread
		typ, count := a.typ(), a.number()
		return fmt.Sprintf("(%s + t * %d)", a.output(string(typ), exactly, typ.bits()/8, count*a.threads()), count), true
	case "aliases": // (type, count, name, name) binds the names to two parameters for the same output of the thread's
		typ, count := a.typ(), a.number()
		address := fmt.Sprintf("(%s *)%s", typ, a.reserve(exactly, typ.bits()/8, count*a.threads()))
		for range 2 {
			a.bound[a.raw()] = fmt.Sprintf("(%s + t * %d)", a.parameter(string(typ)+" *", "out", address), count)
		}
		return "", true
	case "near": // (type) is a place for the thread's result that is compared with a tolerance
		typ := a.typ()
		return a.output(string(typ), nearly, typ.bits()/8, a.threads()) + "[t]", true
	case "scratch": // (any type, bytes) is an object of the thread's that is not compared, so it may have padding
		return a.output(a.next(), never, 1, a.number()*a.threads()) + "[t]", true
	}
	return "", false
}
