package repair

// The toolkit's pairs of halves can also be assigned their raw forms, which makes "pair = {}" ambiguous. nvcc
// takes the move assignment.
func emptyAssignment() repair {
	return repair{
		name:    "name the type of an empty pair of halves",
		answers: ids("err_ovl_ambiguous_oper_binary"),
		propose: func(f fault) proposal {
			for _, pair := range []string{"__half2", "__nv_bfloat162"} {
				if f.Argument(1) == pair {
					return firstOf(f.sites(), func(site cursor) proposal { return typeEmptyBraces(f, site, pair) })
				}
			}
			return proposal{}
		},
	}
}

func typeEmptyBraces(f fault, site cursor, typeName string) proposal {
	braces := site.next()
	if !site.is("=") || !braces.is("{") || !braces.next().is("}") {
		return proposal{}
	}
	// A template or a macro may give the same assignment another type.
	if site.inDirective() || len(f.Sites) > 1 || f.hasNote(inTemplate()...) {
		return advise("write the type before the braces")
	}
	return propose(braces.insert(" ::" + typeName))
}
