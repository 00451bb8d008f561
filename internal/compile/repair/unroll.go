package repair

import (
	"slices"
	"strings"
)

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
			sites := f.sites()
			slices.Reverse(sites) // a pragma before a macro may belong to a loop in it
			return firstOf(sites, func(site cursor) proposal { return dropUnroll(site, f.Text) })
		},
	}
}

func dropUnroll(site cursor, message string) proposal {
	if start, end := unrollPragmaAt(site); start.ok() {
		if strings.Contains(message, "directives") { // the last one counts
			start, end = unrollPragmaAt(start.before())
		}
		return propose(start.removeUntil(end)...)
	}
	last := site.before()
	if start, end := unrollPragmaAt(last); start.ok() {
		return propose(start.removeUntil(end)...)
	}
	if last.inDirective() == site.inDirective() && (strings.Contains(message, "loop to follow") || message == "expected statement") {
		return feedMacro(last)
	}
	return proposal{}
}

// feedMacro gives an empty loop to the macro that ends at last. It may hold more than the pragma, so it stays.
func feedMacro(last cursor) proposal {
	macro := last
	if last.is(")") {
		macro = last.skipBack()
	}
	switch {
	case !macro.isWord() || macro.prev().is("define") || macro.is("if", "else", "while", "for", "do", "constexpr", "switch"):
		return proposal{}
	case macro.statementStart().at == macro.at:
		return propose(last.append(" while (false) {}"))
	default: // the statement that follows is the body of another
		return propose(macro.insert("if (false) "), last.append(" while (false) {} else"))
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
