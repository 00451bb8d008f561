package devicelib

import (
	"fmt"
	"slices"
	"strings"
)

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
