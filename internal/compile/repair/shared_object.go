package repair

import (
	"fmt"
	"slices"
)

// nvcc runs neither the constructor nor the destructor of a __shared__ variable. Clang accepts only
// empty ones, so the variable moves into a union that has them. Its name becomes a constexpr
// reference, which a lambda uses without capturing, as it would the variable.
func sharedObject() repair {
	return repair{
		name:    "keep a __shared__ object in a union, which does not construct it",
		answers: ids("err_shared_var_init"),
		propose: func(f fault) proposal { return firstOf(f.sitesAndParameters(), wrapInUnion) },
	}
}

const sharedStorageAdvice = "no constructor runs for a __shared__ variable; declare it as an aligned array of char, and cast that to its type"

func wrapInUnion(site cursor) (p proposal) {
	v, ok := variablesAround(site)
	switch {
	case !ok:
		return advise(sharedStorageAdvice)
	case v.initialized:
		return advise("nvcc refuses this too: let one thread assign the value, then call __syncthreads()")
	case v.start.is("template"):
		return advise(sharedStorageAdvice)
	}
	// The storage class stays outside the union. Where it is not spelt out, a leading macro holds it.
	member, outside := v.start, ""
	for member.isStorageClass() {
		member = member.next()
	}
	if !v.find("__shared__").ok() {
		member = member.next()
	}
	if member.at >= v.names[0].at {
		return advise(sharedStorageAdvice)
	}
	for c := range member.until(v.end) {
		if c.isStorageClass() {
			outside += c.text() + " "
			p.changes = append(p.changes, c.remove())
		}
	}
	union, object := derivedName("__union_", v.names[0]), derivedName("__shared_", v.names[0])
	before, after := outside+"union "+union+" { ", fmt.Sprintf("; __device__ %[1]s() {} __device__ ~%[1]s() {} } %s", union, object)
	if len(v.names) > 1 { // as members of the union they would overlap
		before, after, object = before+"struct { ", "; } __all"+after, object+".__all"
	}
	for _, name := range v.names {
		after += fmt.Sprintf("; %sconstexpr auto &%[2]s = %s.%[2]s", referenceLinkage(site), name.text(), object)
		p.changes = append(p.changes, keepType(v, name, object)...)
	}
	p.changes = append(p.changes, member.insert(before), v.end.prev().append(after))
	return p
}

func (c cursor) isStorageClass() bool { return c.is("static", "__shared__", "__device__") }

// derivedName pastes inside a macro, where the name may be a parameter.
func derivedName(prefix string, name cursor) string {
	if name.inDirective() {
		return prefix + "##" + name.text()
	}
	return prefix + name.text()
}

func referenceLinkage(site cursor) string {
	// A later case may not jump over an automatic one.
	inSwitch := site.enclosing().prev().skipBack().is("switch")
	if !inSwitch && (site.inDirective() || len(site.braces()) > 0) {
		return ""
	}
	return "static "
}

// keepType names the member itself where the reference would have another type: in decltype, and in a
// lambda that captures by copy, where Clang makes it const. Another variable may hide the name there,
// which only Clang can tell; see dialect/repairs.h.
func keepType(v variables, name cursor, object string) (changes []change) {
	for _, use := range v.mentions(name) {
		inLambda := slices.ContainsFunc(use.braces(), func(body cursor) bool { return body.at > v.end.at && body.capturesByCopy() })
		switch keyword := use.prev().prev(); {
		case keyword.is("decltype") && use.prev().is("(") && use.next().is(")"):
			changes = append(changes, keyword.replace("__WARPCC_SHARED_TYPE"), use.append(", "+object))
		case inLambda && !use.mayBeDeclared() && !use.prev().is("::"):
			changes = append(changes, use.insert("__WARPCC_SHARED("), use.append(", "+object+")"))
		}
	}
	return changes
}

func (c cursor) capturesByCopy() bool {
	for t := range c.head().until(c) {
		if t.is("[") && t.next().is("=") {
			return true
		}
	}
	return false
}

func (c cursor) mayBeDeclared() bool {
	before := c.prev()
	if before.is("*", "&") && !c.next().is("[") { // a * shared[i] is a product
		before = before.prev()
	}
	continuesList := before.is(",") && c.enclosing().is("{") && c.statementEnd().is(";")
	return (continuesList || before.is(">") || before.isWord() && !before.is("return", "else", "sizeof")) && c.next().is("=", ";", ",", ")", "{", "(", ":", "[")
}
