package repair

// nvcc ignores the execution space of a defaulted function and, with --expt-relaxed-constexpr, of a
// constexpr one. Clang calls them from either side only if they name none.
func eitherSide() repair {
	return repair{
		name:    "let both sides call a constexpr, defaulted or empty function",
		answers: append(noViableCallee(), "err_ref_bad_target", "err_ref_bad_target_global_initializer"),
		propose: func(f fault) (p proposal) {
			for _, sites := range f.noteSites("note_ovl_candidate_bad_target", "note_previous_decl", "note_callee_decl") {
				name := declaredName(sites)
				if name.ok() && !f.set.isForeign(name) && (name.statementStart().find(name, "constexpr").ok() || name.isDefaulted() || name.isEmptySpecialMember()) {
					p.changes = append(p.changes, onBothSides(name)...)
				}
			}
			return p
		},
	}
}

// isEmptySpecialMember finds "Name() {}" and "~Name() {}", which nvcc does not count as code.
func (c cursor) isEmptySpecialMember() bool {
	start := c.statementStart()
	for start.is("inline", "explicit", "__host__") {
		start = start.next()
	}
	parameters := c.next()
	if c.is("~") {
		parameters = parameters.next()
	}
	body := parameters.skip()
	return start.at == c.at && parameters.next().is(")") && body.is("{") && body.next().is("}")
}

func (c cursor) isDefaulted() bool { return !c.isDefinition() && c.statementEnd().prev().is("default") }
