package lower

import (
	"strconv"
	"strings"

	"warpcc/internal/format/ir"
)

// wideLiterals reports the places that plugin/sema/wide.cpp has marked, in functions that are
// compiled for the GPU. The mark is "wide_literal:TYPE:LINE:COLUMN".
func wideLiterals(module *ir.Module, options Options) (findings []Finding) {
	for _, mark := range annotations(module) {
		fields := strings.Split(mark.name, ":")
		if len(fields) != 4 || fields[0] != "wide_literal" || (options.FastLongDouble && fields[1] == "long double") {
			continue
		}
		mark.place.Line, _ = strconv.Atoi(fields[2])
		mark.place.Column, _ = strconv.Atoi(fields[3])
		findings = append(findings, Finding{
			Text:    "this literal makes the GPU compute in " + fields[1] + ", which is far slower than double; drop its suffix unless that is meant",
			Warning: "wide-literal",
			Place:   mark.place,
		})
	}
	return findings
}
