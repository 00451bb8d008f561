package repair

// nvcc finds a member template of a dependent type without the template keyword.
func templateKeyword() repair {
	return repair{
		name:  "add the template keyword",
		lasts: always,
		answers: ids("err_template_kw_missing", "err_missing_dependent_template_keyword",
			// Clang has taken the angle brackets for comparisons.
			"err_expected_expression", "err_expected_lparen_after_type", "err_expected_unqualified_id", "err_ref_non_value",
			"err_bound_member_function", "err_ovl_unresolvable", "warn_consecutive_comparison"),
		propose: func(f fault) proposal { return firstOf(f.sites(), addTemplateKeyword) },
	}
}

func addTemplateKeyword(site cursor) proposal {
	name := templateNameNear(site)
	if !name.ok() {
		return proposal{}
	}
	return propose(name.insert("template "))
}

// templateNameNear finds the member with template arguments that a place is before, in or just after.
func templateNameNear(site cursor) cursor {
	for c := site; c.isWord() || c.is(".", "->", "::"); c = c.next() {
		if c.isMemberTemplate() {
			return c
		}
		// The member may belong to a class with arguments of its own: Box<T>::get<0>(x).
		if c.next().is("<") && c.next().skipAngles().is("::") {
			c = c.next().skipAngles().prev()
		}
	}
	c := site
	if c.is(")") && c.prev().is("(") {
		c = c.prev().prev()
	}
	for ; c.ok() && !c.opens() && !c.is(";", "}"); c = c.skipBack() {
		// Most qualified names before a bracket are in a namespace, where the keyword would mend nothing.
		if c.isMemberTemplate() && !c.prev().prev().is("std") && c.next().skipAngles().at > site.at-2 {
			return c
		}
	}
	return site.nowhere()
}

func (c cursor) isMemberTemplate() bool {
	if c.is("operator") {
		return c.prev().is(".", "->") && c.next().opens() && c.next().skip().is("<")
	}
	return c.isWord() && !c.is("template") && c.prev().is(".", "->", "::") && c.next().is("<") && c.next().skipAngles().ok()
}

// It also takes such a member as a template's argument: "Holder<Box<T>::Rebind>".
func templateAsArgument() repair {
	return repair{
		name:    "add the template keyword",
		lasts:   withText,
		answers: ids("err_template_arg_must_be_template"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(c cursor) proposal {
				for c.isWord() || c.is("::") {
					if c = c.next(); c.is("<") {
						c = c.skipAngles()
					}
				}
				if name := c.prev(); c.is(",", ">") && name.isWord() && name.prev().is("::") {
					return propose(name.insert("template "))
				}
				return proposal{}
			})
		},
	}
}
