package repair

import (
	"fmt"
	"slices"
)

// nvcc lets decltype and sizeof name a function of the other side. Clang lets them only outside
// functions, so the operand moves into a local class, and a call of the same type takes its place.
func unevaluatedCall() repair {
	return repair{
		name:    "take the type of the other side's call in a local class",
		answers: noViableCallee(),
		propose: func(f fault) proposal {
			if !f.hasNote("note_ovl_candidate_bad_target") {
				return proposal{}
			}
			return firstOf(f.sites(), moveOperandToClass)
		},
	}
}

func moveOperandToClass(site cursor) proposal {
	if keyword, end := site.qualifiedStart().prev(), site.next().closing(); keyword.is("sizeof") && site.next().is("(") &&
		!end.next().is(".", "->", "[", "(") && site.functionBody().ok() {
		return propose(keyword.append("(({ struct __either_side { using __call = decltype(("),
			end.append(")) (*)(); }; static_cast<typename __either_side::__call>(nullptr); })())"))
	}
	open := site.enclosing()
	for open.is("(", "[", "{") && (!open.is("(") || !open.prev().is("decltype", "sizeof", "noexcept", "typeof", "__typeof__")) {
		open = open.enclosing()
	}
	if !open.ok() || !open.closing().ok() {
		return proposal{}
	}
	pointer, suffix := "decltype(", ") (*)()"
	switch keyword := open.prev(); {
	case keyword.is("noexcept"):
		pointer, suffix = "void (*)() noexcept(noexcept(", "))"
	case !keyword.is("decltype"):
		pointer, suffix = "decltype((", ")) (*)()"
	}
	end := open.closing()
	switch body := open.functionBody(); {
	case len(open.braces()) == 0 && !open.inDirective(): // a variable's initializer; an alias before it serves as well
		alias, outermost := fmt.Sprint("__either_side_", filePlace(open)), open
		for outermost.enclosing().is("(", "[") {
			outermost = outermost.enclosing()
		}
		return propose(append(open.next().removeUntil(end), end.insert("static_cast<"+alias+">(nullptr)()"),
			outermost.statementStart().insert("using "+alias+" = "+pointer+open.next().spell(end)+suffix+"; "))...)
	case body.prev().is("const") && mayNameMember(body.head(), open), mayNameCopy(open):
		// A class has neither the function's "this" nor a lambda's copies, so the operand would lose its const.
		return advise("write this type as an alias outside the function, where either side's functions may be named")
	}
	return propose(
		open.append("({ struct __either_side { using __call = "+pointer),
		end.insert(suffix+"; }; static_cast<typename __either_side::__call>(nullptr); })()"))
}

// filePlace tells a token from every other in a compile.
func filePlace(c cursor) string { return fmt.Sprint(c.file.digest()[:6], "_", c.token().Start) }

// mayNameCopy reports whether an operand has a variable that a lambda around it may have copied.
func mayNameCopy(open cursor) bool {
	return slices.ContainsFunc(open.braces(), func(body cursor) bool {
		return body.capturesByCopy() && !body.head().find(body, "mutable").ok() && mayNameMember(body.head(), open)
	})
}

// mayNameMember reports whether an operand has a variable that its function does not declare.
func mayNameMember(function, open cursor) bool {
	for name := range open.until(open.closing()) {
		known := !name.isWord() || name.next().is("(", "<", "::") || name.prev().is(".", "->")
		for earlier := range function.until(open) {
			known = known || earlier.text() == name.text() && earlier.mayBeDeclared()
		}
		if !known {
			return true
		}
	}
	return false
}
