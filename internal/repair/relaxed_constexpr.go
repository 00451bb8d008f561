package repair

// With --expt-relaxed-constexpr nvcc calls a constexpr function from either side, whatever its
// execution space. Clang does so only if it names none.
func relaxedConstexpr() repair {
	return repair{
		name:    "let both sides call a constexpr function",
		answers: []string{"no matching ", "no viable ", "invalid operands to binary expression", "reference to __"},
		propose: func(f fault) (p proposal) {
			callees := append(f.noteSites("not viable: call to __"), f.noteSites("' declared here")...)
			for _, sites := range callees {
				name := declaredName(sites)
				if name.ok() && !f.set.isForeign(name) && name.statementStart().find(name, "constexpr").ok() {
					p.changes = append(p.changes, onBothSides(name)...)
				}
			}
			return p
		},
	}
}
