package devicelib

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// Symbol is a function that the library exports.
type Symbol struct {
	Name      string
	Signature string // in LLVM's types: "float (float, i32)"
	Layer     string
	Source    string
}

// unit is a compiled source.
type unit struct {
	layer   layer
	source  string
	bitcode string
	symbols []Symbol
}

// resolve applies units, given from the lowest priority to the highest, to a table of symbols.
func resolve(base []Symbol, units []unit) ([]Symbol, error) {
	symbols := slices.Clone(base)
	index := make(map[string]int)
	for i, symbol := range symbols {
		index[symbol.Name] = i
	}
	var faults []error
	for _, unit := range units {
		for _, symbol := range unit.symbols {
			symbol.Layer, symbol.Source = unit.layer.name, unit.source
			i, found := index[symbol.Name]
			switch {
			case !found && !unit.layer.overrides:
				index[symbol.Name] = len(symbols)
				symbols = append(symbols, symbol)
			case !found:
				faults = append(faults, unmatched(symbol, index))
			case !unit.layer.overrides || symbols[i].Layer == symbol.Layer:
				faults = append(faults, fmt.Errorf("%s: '%s' is already defined in %s", symbol.Source, symbol.readable(), symbols[i].Source))
			case symbols[i].Signature != symbol.Signature:
				faults = append(faults, fmt.Errorf("%s: the override of '%s' has the signature '%s', but its definition in %s has '%s'",
					symbol.Source, symbol.readable(), symbol.Signature, symbols[i].Source, symbols[i].Signature))
			default:
				symbols[i] = symbol
			}
		}
	}
	return symbols, errors.Join(faults...)
}

func unmatched(symbol Symbol, index map[string]int) error {
	advice := "make it static if it is a helper; 'warpcc runtime list' shows what can be overridden"
	if _, found := index[demangle.Filter(symbol.Name, demangle.NoParams)]; found {
		advice = `declare it extern "C"`
	}
	return fmt.Errorf("%s: '%s' overrides no weak definition in the device library; %s", symbol.Source, symbol.readable(), advice)
}

func (s Symbol) readable() string { return demangle.Filter(s.Name) }

// exportedFunctions reads the functions that a module, as Clang prints it, defines for others.
func exportedFunctions(module string) []Symbol {
	var symbols []Symbol
	for line := range strings.Lines(module) {
		rest, isDefinition := strings.CutPrefix(line, "define ")
		head, rest, _ := strings.Cut(rest, " @")
		linkage, _, _ := strings.Cut(head, " ")
		if !isDefinition || slices.Contains([]string{"internal", "private", "linkonce", "linkonce_odr", "available_externally"}, linkage) {
			continue
		}
		name, _, _ := strings.Cut(rest, "(")
		var parameters []string
		for _, parameter := range splitOutside(strings.TrimPrefix(splitOutside(rest[len(name):], ' ')[0], "("), ',') {
			parameters = append(parameters, typeIn(parameter))
		}
		symbols = append(symbols, Symbol{
			Name:      strings.Trim(name, `"`),
			Signature: fmt.Sprintf("%s (%s)", typeIn(head), strings.Join(parameters, ", ")),
		})
	}
	return symbols
}

// typeIn drops the name, and the attributes that do not affect a call, from a parameter or a result.
func typeIn(text string) string {
	var kept []string
	for _, word := range splitOutside(text, ' ') {
		keyword, _, _ := strings.Cut(word, "(")
		isInteger := len(word) > 1 && word[0] == 'i' && strings.Trim(word[1:], "0123456789") == ""
		isNamedType := strings.HasPrefix(word, "%") && len(kept) == 0
		isKeyword := slices.Contains([]string{"void", "half", "bfloat", "float", "double", "fp128", "ptr", "addrspace", "..."}, keyword)
		if isInteger || isNamedType || isKeyword || strings.IndexAny(word, "<[{") == 0 {
			kept = append(kept, word)
		} else if keyword == "byval" || keyword == "sret" {
			kept = append(kept, keyword)
		}
	}
	return strings.Join(kept, " ")
}

// splitOutside splits at separators outside brackets, up to the first bracket that nothing opened.
func splitOutside(text string, separator rune) []string {
	var fields []string
	depth, start := 0, 0
	for i, char := range text {
		switch {
		case strings.ContainsRune("(<[{", char):
			depth++
		case strings.ContainsRune(")>]}", char):
			if depth--; depth < 0 {
				return append(fields, text[start:i])
			}
		case char == separator && depth == 0:
			fields, start = append(fields, text[start:i]), i+1
		}
	}
	return append(fields, text[start:])
}
