package repair

import "fmt"

// In device code nvcc lets a switch jump past the initializer of a variable. C++ allows
// that only for a variable without one, so the value is assigned instead.
func bypassedInitializer() repair {
	return repair{
		name:    "keep a jump from passing the initializer of a variable",
		lasts:   withText,
		answers: ids("err_switch_into_protected_scope"),
		propose: func(f fault) (p proposal) {
			for _, sites := range f.noteSites("note_protected_by_variable_init") {
				one := firstOf(sites, assignAfterwards)
				if one.advice != "" {
					if braced := firstOf(sites, braceCase); len(braced.changes) > 0 {
						one = braced
					}
				}
				if one.advice != "" {
					return one
				}
				p.changes = append(p.changes, one.changes...)
			}
			return p
		},
	}
}

// assigning refuses the types for which an assignment may do something else.
const assigning = `; static_assert(__is_scalar(decltype(%[1]s)) || __is_trivial(decltype(%[1]s)) && __is_aggregate(decltype(%[1]s)), ` +
	`"a jump cannot pass the initializer of this variable; put braces around its scope"); %[1]s`

func assignAfterwards(name cursor) proposal {
	const advice = "put braces around this variable's scope, or declare it before the jump"
	start, end := name.statementStart(), name.statementEnd()
	if !name.next().is("=") || !name.enclosing().is("{") || start.find(name, "auto", "constexpr", "&").ok() || isConstant(start, name) {
		return advise(advice)
	}
	for c := name; c.ok() && c.at < end.at; c = c.skip() {
		if c.is(",") {
			return advise(advice)
		}
	}
	return propose(name.append(fmt.Sprintf(assigning, name.text())))
}

// isConstant reports whether the variable itself is const, and not only what it points to.
func isConstant(start, name cursor) bool {
	return name.prev().is("const") || start.find(name, "const").ok() && !start.find(name, "*").ok()
}

// braceCase ends a variable's scope at the next label, if no later case names what this one declares.
func braceCase(name cursor) proposal {
	body := name.enclosing()
	var start, end cursor
	declared := map[string]bool{}
	for c := body.next(); c.ok() && !c.closes() && !end.ok(); c = c.skip() {
		switch {
		case c.is("case", "default") && c.at < name.at:
			start = c.find(name, ":")
			clear(declared)
		case c.is("case", "default"):
			end = c
		case c.isWord() && c.mayBeDeclared():
			declared[c.text()] = true
		}
	}
	if !body.prev().skipBack().is("switch") || !start.ok() || !end.ok() || !declared[name.text()] {
		return proposal{}
	}
	for c := range end.until(body.closing()) {
		if declared[c.text()] && !c.prev().is(".", "->") {
			return proposal{}
		}
	}
	return propose(start.append(" {"), end.insert("} "))
}
