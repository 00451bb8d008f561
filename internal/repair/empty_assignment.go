package repair

import "strings"

// The toolkit's pairs of halves can also be assigned their raw forms, which makes "pair = {}" ambiguous. nvcc
// takes the move assignment. If a template also gives that assignment a number, the copy does not compile.
func emptyAssignment() repair {
	return repair{
		name:    "name the type of an empty pair of halves",
		answers: []string{"use of overloaded operator '=' is ambiguous"},
		propose: func(f fault) proposal {
			for _, pair := range []string{"__half2", "__nv_bfloat162"} {
				if strings.Contains(f.Text, "'"+pair+"'") {
					return firstOf(f.sites(), func(site cursor) proposal { return typeEmptyBraces(site, pair) })
				}
			}
			return proposal{}
		},
	}
}

func typeEmptyBraces(site cursor, typeName string) proposal {
	if braces := site.next(); site.is("=") && braces.is("{") && braces.next().is("}") {
		return propose(braces.insert(" ::" + typeName))
	}
	return proposal{}
}
