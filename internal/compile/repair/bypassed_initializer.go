package repair

import "fmt"

// In device code nvcc lets a switch jump past the initializer of a variable. C++ allows
// that only for a variable without one, so the value is assigned instead.
func bypassedInitializer() repair {
	return repair{
		name:    "assign a variable that a jump passes, instead of initializing it",
		lasts:   withText,
		answers: ids("err_switch_into_protected_scope"),
		propose: func(f fault) (p proposal) {
			for _, sites := range f.noteSites("note_protected_by_variable_init") {
				one := firstOf(sites, assignAfterwards)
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
