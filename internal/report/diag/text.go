package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"warpcc/plugin"

	"github.com/ianlancetaylor/demangle"
)

// Printable spells out, as Clang does, the characters that could steer a terminal or reorder a line.
func Printable(text string) string {
	var safe strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&safe, "<%02X>", text[0])
		case r != '\t' && unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&safe, "<U+%04X>", r)
		default:
			safe.WriteString(text[:size])
		}
		text = text[size:]
	}
	return safe.String()
}

// PrintableLines is Printable for text of several lines. It drops colours.
func PrintableLines(text string) string {
	lines := strings.Split(StripColor(text), "\n")
	for i, line := range lines {
		lines[i] = Printable(strings.TrimRight(line, "\r"))
	}
	return strings.Join(lines, "\n")
}

// longestName bounds a demangled name, as a power of two. A short symbol can stand for gigabytes.
const longestName = 12

// Demangle gives a symbol as the source spells it, with the parameters of a function.
func Demangle(symbol string) string { return demangled(symbol) }

// DemangleName is Demangle without the parameters and the result.
func DemangleName(symbol string) string { return demangled(symbol, demangle.NoParams) }

func demangled(symbol string, options ...demangle.Option) string {
	name := demangle.Filter(HostSymbol(withoutNvccModule(symbol)), append(options, demangle.NoRust, demangle.MaxLength(longestName))...)
	return plugin.PlainLambdaNumbers(name)
}

// HostSymbol removes what Clang adds to a file's private names in relocatable device code.
func HostSymbol(symbol string) string {
	for _, suffix := range []string{"__intern__", "__static__"} {
		symbol, _, _ = strings.Cut(symbol, suffix)
	}
	return symbol
}

// withoutNvccModule removes "__nv_static_LENGTH_MODULE_", which nvcc puts before such names.
func withoutNvccModule(symbol string) string {
	rest, private := strings.CutPrefix(symbol, "__nv_static_")
	digits, rest, _ := strings.Cut(rest, "_")
	length, err := strconv.ParseUint(digits, 10, 16)
	if !private || err != nil || int(length) >= len(rest) {
		return symbol
	}
	return rest[length+1:]
}
