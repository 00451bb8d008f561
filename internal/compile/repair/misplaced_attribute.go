package repair

// nvcc takes "[[nodiscard]]" after an execution space, and "alignas" after a type. Clang wants them first.
func misplacedAttribute() repair {
	return repair{
		name:    "move an attribute to the start of its declaration",
		lasts:   withText,
		answers: ids("err_attributes_not_allowed", "err_attribute_not_type_attr"),
		propose: func(f fault) proposal { return firstOf(f.sites(), moveAttribute) },
	}
}

func moveAttribute(site cursor) proposal {
	first, end := site, site.next().skip()
	if !site.is("alignas") {
		for first.isWord() && first.enclosing().is("[") || first.prev().is("[") {
			first = first.enclosing()
		}
		if end = first.skip(); !first.is("[") || !first.next().is("[") {
			return proposal{}
		}
	}
	start := first.statementStart().skipTemplateHeads()
	// After the name or a "*" it would belong to something else.
	if start.at >= first.at || !end.isWord() || start.find(first, "*", "&", "=", ",", "struct", "class", "union", "enum").ok() ||
		first.enclosing().is("(") {
		return proposal{}
	}
	return propose(append(first.removeUntil(end), start.insert(first.spell(end)+" "))...)
}
