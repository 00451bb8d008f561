package repair

// nvcc ignores the execution space of a defaulted function and, with --expt-relaxed-constexpr, of a
// constexpr one. Clang calls them from either side only if they name none.
func eitherSide() repair {
	return repair{
		name:    "let both sides call a constexpr or defaulted function",
		answers: []string{"no matching ", "no viable ", "invalid operands to binary expression", "reference to __"},
		propose: func(f fault) (p proposal) {
			callees := append(f.noteSites("not viable: call to __"), f.noteSites("' declared here")...)
			for _, sites := range callees {
				name := declaredName(sites)
				if name.ok() && !f.set.isForeign(name) && (name.statementStart().find(name, "constexpr").ok() || name.isDefaulted()) {
					p.changes = append(p.changes, onBothSides(name)...)
				}
			}
			return p
		},
	}
}

func (c cursor) isDefaulted() bool { return !c.isDefinition() && c.statementEnd().prev().is("default") }
