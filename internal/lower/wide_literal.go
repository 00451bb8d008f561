package lower

import (
	"strconv"
	"strings"

	"warpcc/internal/ir"
)

// wideLiterals reports the places that device/plugin/wide.cpp has marked, in functions that are
// compiled for the GPU. The mark is "wide_literal COLUMN TYPE".
func wideLiterals(module *ir.Module, options Options) (findings []Finding) {
	for _, mark := range annotations(module) {
		details, isLiteral := strings.CutPrefix(mark.name, "wide_literal ")
		column, typ, _ := strings.Cut(details, " ")
		if !isLiteral || (options.FastLongDouble && typ == "long double") {
			continue
		}
		mark.place.Column, _ = strconv.Atoi(column)
		findings = append(findings, Finding{
			Text:    "this literal makes the GPU compute in " + typ + ", which is far slower than double; drop its suffix unless that is meant",
			Warning: "wide-literal",
			Place:   mark.place,
		})
	}
	return findings
}
