// Package foreign explains a link that failed because a dependency was built with the other C++ library.
// The two give std::string and its kin different names, so the linker reports only undefined symbols.
package foreign

import (
	"debug/elf"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/format/archive"
	"warpcc/internal/options"
	"warpcc/internal/report/diag"
)

// Explain takes a failed link's arguments and what it printed. It blames a file only if that was built
// with the other library and also has to do with one of the undefined symbols.
func Explain(args []string, printed string, own options.Stdlib) (messages []diag.Message) {
	missing := undefinedNames(printed)
	if len(missing) == 0 {
		return nil
	}
	other := options.Libcxx
	if own == options.Libcxx {
		other = options.Libstdcxx
	}
	for _, path := range linkedFiles(args) {
		symbols := readSymbols(path)
		if builtWith(symbols) != other || !mentionsAny(symbols, missing) {
			continue
		}
		messages = append(messages, diag.Message{
			Severity: diag.Error,
			Text:     fmt.Sprintf("%s was built with %s, but this program uses %s, and the two name their types differently", path, other, own),
			Notes: []diag.Message{{
				Severity: diag.Note,
				Text:     fmt.Sprintf("compile and link everything with --stdlib=%s, or rebuild that file with %s", other, own),
			}},
		})
	}
	return messages
}

// undefinedNames reads the messages of lld, GNU ld, gold and mold, and gives each symbol's last
// identifier as a mangled name spells it. That is the part which is the same with both libraries.
func undefinedNames(printed string) (names []string) {
	message := regexp.MustCompile("(?m)undefined (?:hidden )?(?:symbol: |reference: |reference to [`'])(.*)$")
	identifier := regexp.MustCompile(`\w+`)
	for _, match := range message.FindAllStringSubmatch(printed, -1) {
		if words := identifier.FindAllString(bareName(match[1]), -1); len(words) > 0 {
			last := words[len(words)-1]
			names = append(names, strconv.Itoa(len(last))+last)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// bareName drops a symbol's template arguments, ABI tags, parameters and operator.
func bareName(symbol string) string {
	symbol, _, _ = strings.Cut(symbol, "operator")
	var name strings.Builder
	depth := 0
	for _, r := range symbol {
		switch {
		case r == '<' || r == '[':
			depth++
		case r == '>' || r == ']':
			depth--
		case depth == 0 && (r == '(' || r == '@'):
			return name.String()
		case depth == 0:
			name.WriteRune(r)
		}
	}
	return name.String()
}

// readSymbols gives the C++ symbols that an object, archive or shared library defines or needs.
// What cannot be read has none.
func readSymbols(path string) (names []string) {
	_ = archive.Walk(path, func(part archive.Member) error {
		file, err := elf.NewFile(part.Data)
		if err != nil {
			return nil //nolint:nilerr // an archive may hold other things
		}
		read := file.Symbols
		if file.Type == elf.ET_DYN {
			read = file.DynamicSymbols
		}
		symbols, _ := read()
		for _, symbol := range symbols {
			if strings.HasPrefix(symbol.Name, "_Z") {
				names = append(names, symbol.Name)
			}
		}
		return nil
	})
	return names
}

// builtWith goes by names: libc++ keeps nearly everything in std::__1, and libstdc++ has it in std
// itself or in std::__cxx11. It gives StdlibDefault for a file that shows neither.
func builtWith(symbols []string) options.Stdlib {
	if mentionsAny(symbols, []string{"St3__1"}) {
		return options.Libcxx
	}
	if mentionsAny(symbols, []string{"St7__cxx11", "B5cxx11", "9__gnu_cxx", "_ZNSs", "RKSs", "_ZNSo", "St4cout", "St4cerr", "St8ios_base",
		"St6vectorI", "St3mapI", "St13unordered_mapI", "St8functionI", "St10shared_ptrI", "St10unique_ptrI", "St8optionalI",
		"St17basic_string_viewI", "St4pairI", "St5tupleI", "St5arrayI", "St7complexI"}) {
		return options.Libstdcxx
	}
	return options.StdlibDefault
}

func mentionsAny(symbols, parts []string) bool {
	return slices.ContainsFunc(symbols, func(symbol string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(symbol, part) })
	})
}
