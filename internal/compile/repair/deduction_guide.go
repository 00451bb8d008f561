package repair

// nvcc ignores the execution space of a deduction guide. Clang's guides serve both sides, and may
// not claim otherwise.
func deductionGuide() repair {
	return repair{
		name:    "remove the execution space of a deduction guide",
		lasts:   withText,
		answers: ids("err_deduction_guide_target_attr"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(name cursor) (p proposal) {
				if !name.next().is("(") || !name.next().skip().is("->") {
					return p
				}
				// Nothing else may stand here, so any other word is a macro for the execution space.
				for c := name.statementStart().skipTemplateHeads(); c.isWord() && c.at < name.at; c = c.next() {
					if !c.is("explicit") {
						p.changes = append(p.changes, c.remove())
					}
				}
				if c := name.prev(); len(p.changes) == 0 && c.is("__host__", "__device__") {
					return propose(c.remove())
				}
				return p
			})
		},
	}
}
