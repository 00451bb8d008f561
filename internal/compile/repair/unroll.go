package repair

import "strings"

// nvcc warns about a #pragma unroll whose count is not positive, and goes on without it.
func badUnrollCount() repair {
	return repair{
		name:    "remove a #pragma unroll that nvcc ignores",
		lasts:   withText,
		answers: ids("err_requires_positive_value"),
		propose: func(f fault) proposal { return firstOf(f.sitesAndParameters(), removeUnroll) },
	}
}

// nvcc does not read the count in host code, and GCC ignores the pragma.
func hostUnrollCount() repair {
	return repair{
		name: "remove a #pragma unroll from host code",
		propose: func(f fault) proposal {
			if len(f.InHostFunction) == 0 {
				return proposal{}
			}
			return firstOf(f.sitesAndParameters(), removeUnroll)
		},
	}
}

func removeUnroll(site cursor) proposal {
	start, end := unrollPragmaAt(site)
	return propose(start.removeUntil(end)...)
}

// unrollPragmaAt gives the extent of the directive or _Pragma operator that c is part of.
func unrollPragmaAt(c cursor) (start, end cursor) {
	start = c.first()
	if c.inDirective() && start.next().is("pragma") && start.next().next().is("unroll") {
		return start, c.nowhere()
	}
	if c.is("_Pragma") && strings.HasPrefix(c.next().next().text(), `"unroll`) {
		return c, c.next().skip()
	}
	return c.nowhere(), c.nowhere()
}
