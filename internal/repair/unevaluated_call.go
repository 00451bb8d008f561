package repair

import (
	"slices"
	"strings"

	"warpcc/internal/diag"
)

// nvcc lets decltype and sizeof name a function of the other side. Clang lets them only outside
// functions, so the operand moves into a local class, and a call of the same type takes its place.
func unevaluatedCall() repair {
	return repair{
		name:    "take the type of the other side's call in a local class",
		answers: []string{"no matching ", "no viable ", "invalid operands to binary expression"},
		propose: func(f fault) proposal {
			if !slices.ContainsFunc(f.Notes, isWrongSideCandidate) {
				return proposal{}
			}
			return firstOf(f.sites(), moveOperandToClass)
		},
	}
}

func isWrongSideCandidate(note diag.Message) bool {
	return strings.Contains(note.Text, "call to __device__ function from __host__") ||
		strings.Contains(note.Text, "call to __host__ function from __device__") ||
		strings.Contains(note.Text, "call to __host__ function from __global__")
}

func moveOperandToClass(site cursor) proposal {
	open := site.enclosing()
	for open.is("(", "[", "{") && (!open.is("(") || !open.prev().is("decltype", "sizeof", "noexcept", "typeof", "__typeof__")) {
		open = open.enclosing()
	}
	if !open.ok() || !open.closing().ok() {
		return proposal{}
	}
	// A class has no "this" of the function's, so its members would lose their const.
	if body := open.functionBody(); body.ok() && body.prev().is("const") {
		return advise("write this type as an alias outside the function, where either side's functions may be named")
	}
	pointer := "decltype("
	suffix := ") (*)()"
	switch keyword := open.prev(); {
	case keyword.is("noexcept"):
		pointer, suffix = "void (*)() noexcept(noexcept(", "))"
	case !keyword.is("decltype"):
		pointer, suffix = "decltype((", ")) (*)()"
	}
	return propose(
		open.append("({ struct __either_side { using __call = "+pointer),
		open.closing().insert(suffix+"; }; static_cast<typename __either_side::__call>(nullptr); })()"))
}
