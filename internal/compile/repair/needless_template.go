package repair

// nvcc lets the template keyword stand before a destructor's name.
func templateDestructor() repair {
	return repair{
		name:    "remove the template keyword before a destructor",
		lasts:   always,
		answers: ids("err_unexpected_template_in_destructor_name", "err_template_kw_refers_to_non_template"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(site cursor) proposal {
				if site.is("template") && site.next().is("~") {
					return propose(site.remove())
				}
				return proposal{}
			})
		},
	}
}

// nvcc lets it stand before any member that is no template. In another instantiation the name may have overloads, of
// which the keyword picks the templates; the plugin's removed_keywords.cpp knows the comment, and refuses that.
func needlessTemplate() repair {
	return repair{
		name:    "remove the template keyword before a plain member",
		answers: ids("err_template_kw_refers_to_non_template"),
		propose: func(f fault) proposal { return firstOf(f.sites(), removeTemplateKeyword) },
	}
}

func removeTemplateKeyword(name cursor) proposal {
	keyword := name.prev()
	if !keyword.is("template") || name.next().is("<") {
		return proposal{}
	}
	if !name.isInStatement() {
		return advise(`remove "template", unless this code also serves a type where it chooses a member template over a plain overload`)
	}
	return propose(keyword.remove(), name.insert("/*__WARPCC_WAS_TEMPLATE*/"))
}

// isInStatement reports whether c is part of a call that the plugin gets to check.
func (c cursor) isInStatement() bool {
	for open := c.enclosing(); open.ok(); open = open.enclosing() {
		if open.prev().is("typeof", "__typeof__", "requires") || c.inDirective() && open.prev().is("decltype", "static_assert") {
			return false
		}
	}
	return c.next().is("(") && (c.inDirective() || c.functionBody().ok())
}
