package repair

// nvcc lets the template keyword stand before a member that is no template.
func needlessTemplate() repair {
	return repair{
		name:    "remove the template keyword before a destructor",
		lasts:   always,
		answers: ids("err_unexpected_template_in_destructor_name", "err_template_kw_refers_to_non_template"),
		propose: func(f fault) proposal { return firstOf(f.sites(), removeTemplateKeyword) },
	}
}

func removeTemplateKeyword(site cursor) proposal {
	switch {
	case site.is("template") && site.next().is("~"):
		return propose(site.remove())
	case site.prev().is("template") && !site.next().is("<"):
		// In another instantiation the name may have overloads, and the keyword picks the templates.
		return advise(`remove "template", unless this code also serves a type where it chooses a member template over a plain overload`)
	}
	return proposal{}
}
