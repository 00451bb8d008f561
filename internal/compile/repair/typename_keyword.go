package repair

// nvcc takes a dependent name for a type if it turns out to be one.
func typenameKeyword() repair {
	return repair{
		name: "add the typename keyword",
		answers: []string{
			"missing 'typename' prior to dependent type", "must be a type; did you forget 'typename'",
			"is parsed as a non-type, but instantiation yields a type",
		},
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
