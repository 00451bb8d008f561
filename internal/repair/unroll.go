package repair

import "strings"

// nvcc warns about a #pragma unroll that it cannot follow, and goes on without it.
func strayUnroll() repair {
	return repair{
		name: "remove a #pragma unroll that nvcc ignores",
		answers: []string{
			"loop to follow '#pragma unroll'", "loop to follow '#pragma nounroll'", "expected statement",
			"duplicate directives", "incompatible directives", "; must be positive", "expected unqualified-id",
			"expected member name or ';'",
		},
		propose: func(f fault) proposal {
			// Only these errors prove that the macro before them stands for the pragma.
			certain := strings.Contains(f.Text, "loop to follow")
			return firstOf(f.sites(), func(site cursor) proposal {
				if start, end := unrollPragmaAt(site); start.ok() {
					if strings.Contains(f.Text, "directives") { // the last one counts
						start, end = unrollPragmaAt(start.before())
					}
					return propose(start.removeUntil(end)...)
				}
				last := site.before()
				if start, end := unrollPragmaAt(last); start.ok() {
					return propose(start.removeUntil(end)...)
				}
				macro := last
				if last.is(")") {
					macro = last.skipBack()
				}
				if macro.isWord() && macro.inDirective() == site.inDirective() && !macro.prev().is("define") &&
					!macro.is("if", "else", "while", "for", "do", "constexpr", "switch") &&
					(certain || macro.text() != "unroll" && strings.Contains(strings.ToLower(macro.text()), "unroll") && site.is("}")) {
					return propose(macro.removeUntil(last.next())...)
				}
				return proposal{}
			})
		},
	}
}

// unrollPragmaAt gives the extent of the directive or _Pragma operator that c is part of.
func unrollPragmaAt(c cursor) (start, end cursor) {
	start = cursor{c.file, c.run, 0}
	if c.ok() && c.inDirective() && start.next().is("pragma") && start.next().next().is("unroll", "nounroll") {
		return start, c.nowhere()
	}
	if start = c; c.is(")") {
		start = c.skipBack()
	}
	if text := start.next().next().text(); start.is("_Pragma") && (strings.HasPrefix(text, `"unroll`) || text == `"nounroll"`) {
		return start, start.next().skip()
	}
	return c.nowhere(), c.nowhere()
}
