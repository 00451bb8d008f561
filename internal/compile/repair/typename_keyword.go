package repair

// nvcc takes a dependent name for a type if it turns out to be one.
func typenameKeyword() repair {
	return repair{
		name:    "add the typename keyword",
		lasts:   always,
		answers: ids("err_typename_missing", "err_typename_missing_template", "compat_pre_cxx20_implicit_typename", "err_template_arg_must_be_type_suggest"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(site cursor) proposal {
				start := site.qualifiedStart()
				if !start.beginsQualifiedName() || start.prev().is("typename") {
					return proposal{}
				}
				return propose(start.insert("typename "))
			})
		},
	}
}

func (c cursor) beginsQualifiedName() bool {
	switch after := c.next(); {
	case c.is("decltype"):
		return after.skip().is("::")
	case after.is("<"):
		return after.skipAngles().is("::")
	default:
		return c.is("::") || after.is("::")
	}
}
