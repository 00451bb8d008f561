package repair

// nvcc and GCC let a template be constexpr although no instance can be, since a variable in it has no literal type.
// Without the keyword, a use in a constant expression is an error still.
func neverConstant() repair {
	return repair{
		name:    "remove constexpr from a template that is never a constant",
		answers: ids("err_constexpr_local_var_non_literal_type"),
		lasts:   withHeaders,
		propose: func(f fault) proposal { return firstOf(f.set.cursors(f.InTemplate, false), dropConstexpr) },
	}
}

// Its other declarations follow.
func neverConstantDeclaration() repair {
	return repair{
		name:    "remove constexpr from a template that is never a constant",
		answers: ids("err_constexpr_redecl_mismatch"),
		lasts:   withHeaders,
		propose: func(f fault) (p proposal) {
			names := []cursor{declaredName(f.sites())}
			for _, sites := range f.noteSites("note_previous_declaration") {
				names = append(names, declaredName(sites))
			}
			var begun bool
			for _, name := range names {
				drop := dropConstexpr(name)
				begun = begun || len(drop.changes) > 0 && !drop.isNew()
				p.changes = append(p.changes, drop.changes...)
			}
			if !begun {
				return proposal{}
			}
			return p
		},
	}
}

func dropConstexpr(name cursor) proposal {
	if keyword := name.statementStart().skipTemplateHeads().find(name, "constexpr"); keyword.ok() {
		return propose(keyword.replace("inline"))
	}
	return proposal{}
}
