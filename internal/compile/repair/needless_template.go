package repair

// nvcc lets the template keyword stand before a member that is no template.
func needlessTemplate() repair {
	return repair{
		name: "remove the template keyword before a destructor",
		answers: []string{
			"'template' keyword not permitted in destructor name",
			"following the 'template' keyword does not refer to a template",
		},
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
