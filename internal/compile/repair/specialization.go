package repair

// Clang matches an explicit specialization or instantiation only to a template with the same
// execution spaces. nvcc does not compare them, and calls the result from either side.
func specialization() repair {
	return repair{
		name:    "give a specialization and its template the same execution spaces",
		lasts:   withText,
		answers: ids("err_function_template_spec_no_match", "err_explicit_instantiation_not_known"),
		propose: func(f fault) proposal {
			special := declaredName(f.sites())
			for _, sites := range f.noteSites("note_cuda_ovl_candidate_target_mismatch") {
				template := declaredName(sites)
				if !special.ok() || !template.ok() {
					continue
				}
				if p := matchSpaces(special, template, f.set.isForeign(template)); p.isNew() {
					return p
				}
			}
			return proposal{}
		},
	}
}

// matchSpaces widens no more than it must. Macros can hide the spaces of either, so it goes a step
// further each time that Clang still objects.
func matchSpaces(special, template cursor, templateIsFixed bool) proposal {
	has, wanted := special.spacesOf(), template.spacesOf()
	if has.global || wanted.global {
		return proposal{}
	}
	steps := [][]change{addSpaces(special, wanted), addSpaces(special, spaces{device: true}), onBothSides(special)}
	if !templateIsFixed {
		steps = append(steps, onBothSides(template))
	}
	for _, step := range steps {
		if p := propose(step...); p.isNew() {
			return p
		}
	}
	return proposal{}
}
