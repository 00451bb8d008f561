package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
	"warpcc/internal/target"
)

// firstWithClusters is the least architecture that has clusters. For older ones LLVM drops their size in silence.
const firstWithClusters = 90

// functionAttributes gives effect to the CUDA attributes that Clang does not know, which
// device/include/cuda/attributes.h turns into annotations.
func functionAttributes(gpu target.Arch) Pass {
	return Pass{Run: func(module *ir.Module) (findings []Finding) {
		var index ir.Index
		for _, a := range annotations(module) {
			attributes := attributesFor(a)
			if a.name == "local_maxnreg" {
				findings = append(findings, Finding{
					Text:    "__local_maxnreg__ is ignored, because LLVM cannot express it; use --maxrregcount",
					Warning: "ignored-attributes",
					Place:   a.place,
				})
			}
			if (a.name == "cluster_dims" || a.name == "block_size") && gpu.Number < firstWithClusters {
				findings = append(findings, Finding{
					Text:  fmt.Sprintf("__%s__ is not available on %s; the least architecture that has it is sm_%d", a.name, gpu.Real(), firstWithClusters),
					Place: a.place,
				})
			}
			if attributes == "" {
				continue
			}
			if index == nil {
				index = module.Index()
			}
			if function := index[a.symbol]; function != nil && function.Kind == ir.Definition {
				addAttributes(function, attributes)
			}
		}
		return findings
	}}
}

func attributesFor(a annotation) string {
	var numbers []string
	for _, argument := range a.arguments {
		numbers = append(numbers, argument.At(1))
	}
	switch {
	case a.name == "inline_hint":
		return "inlinehint"
	case a.name == "maxnreg" && len(numbers) == 1:
		return fmt.Sprintf(`"nvvm.maxnreg"=%q`, numbers[0])
	case a.name == "cluster_dims" && slices.Equal(numbers, []string{"0"}): // the launch gives the size
		return `"nvvm.cluster_dim"="0,0,0"`
	case a.name == "cluster_dims":
		return fmt.Sprintf(`"nvvm.cluster_dim"=%q`, strings.Join(numbers, ","))
	case a.name == "block_size" && len(numbers) == 6:
		return fmt.Sprintf(`"nvvm.blocksareclusters" "nvvm.reqntid"=%q "nvvm.cluster_dim"=%q`,
			strings.Join(numbers[:3], ","), strings.Join(numbers[3:], ","))
	}
	return ""
}

// addAttributes puts them before the function's attribute group, which Clang always gives it.
func addAttributes(function *ir.Entry, attributes string) {
	tokens := ir.Tokenize(function.Head)
	if group := slices.IndexFunc(tokens, func(token ir.Token) bool { return token.Kind == ir.Attribute }); group >= 0 {
		function.Head = tokens[:group].String() + " " + attributes + tokens[group:].String()
	}
}
