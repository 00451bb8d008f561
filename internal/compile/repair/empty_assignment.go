package repair

import (
	"slices"
	"strings"

	"warpcc/internal/report/diag"
)

// The toolkit's pairs of halves can also be assigned their raw forms, which makes "pair = {}" ambiguous. nvcc
// takes the move assignment.
func emptyAssignment() repair {
	return repair{
		name:    "name the type of an empty pair of halves",
		answers: []string{"use of overloaded operator '=' is ambiguous"},
		propose: func(f fault) proposal {
			for _, pair := range []string{"__half2", "__nv_bfloat162"} {
				if strings.Contains(f.Text, "'"+pair+"'") {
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
	if site.inDirective() || slices.ContainsFunc(f.Notes, func(note diag.Message) bool {
		return strings.Contains(note.Text, "in instantiation of") || strings.HasPrefix(note.Text, "expanded from")
	}) {
		return advise("write the type before the braces")
	}
	return propose(braces.insert(" ::" + typeName))
}
