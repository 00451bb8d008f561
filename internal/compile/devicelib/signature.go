package devicelib

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// exportedFunctions reads the functions that a module, as Clang prints it, defines for others.
func exportedFunctions(module string) []Symbol {
	var symbols []Symbol
	for line := range strings.Lines(module) {
		if !strings.HasPrefix(line, "define ") || isLocal(ir.Tokenize(line).At(1)) {
			continue
		}
		function := new(ir.Module).Add(strings.TrimSpace(line))
		result, parameters := function.Signature()
		var types []string
		for _, parameter := range parameters {
			typ, _ := parameter.CutType()
			types = append(types, typ.Text())
		}
		symbols = append(symbols, Symbol{
			Name:      ir.Tokenize(function.Name)[0].Value(),
			Signature: fmt.Sprintf("%s (%s)", result.Text(), strings.Join(types, ", ")),
		})
	}
	return symbols
}

// isLocal covers inline functions and templates too, which no other file may rely on.
func isLocal(linkage string) bool {
	return slices.Contains([]string{"internal", "private", "linkonce", "linkonce_odr", "available_externally"}, linkage)
}
