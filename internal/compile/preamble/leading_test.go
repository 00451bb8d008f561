package preamble

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/format/lex"
)

func TestLeadingUnits(t *testing.T) {
	for source, want := range map[string][]string{
		"#include <a>\n#include \"b\"\nint x;\n#include <c>\n":       {"#include <a>\n", "#include \"b\"\n"},
		"\xef\xbb\xbf/* #include <x> */\r\n#include <a>\r\n":         {"#include <a>\r\n"},
		"#define A \\\n 1\n// note\n#include <a>\n#define B\n":       {"#define A \\\n 1\n#include <a>\n"},
		"#ifdef A\n#include <a>\n#endif\n":                           {"#ifdef A\n#include <a>\n#endif\n"},
		"#include <a>\n#ifdef A\n#include <b>\nint x;\n#endif\n":     {"#include <a>\n"},
		"#include <a>\n#pragma pack(1)\n#include <b>\n":              {"#include <a>\n"},
		"// a comment that goes on \\\n#include <a>\n#include <b>\n": {"#include <b>\n"},
		"#if __LINE__ > 1\n#include <a>\n#endif\n":                   nil,
		"// note\r#define X 2\r#include <a>\n":                       {"#define X 2\r#include <a>\n"},
		"// what??/\n#include <a>\n":                                 nil,
		"#endif\n#include <a>\n":                                     nil,
	} {
		var got []string
		for _, unit := range leadingUnits(source) {
			got = append(got, unit.text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", source, got, want)
		}
	}
}

func TestUnitsEndAtLineEndsWhateverTheText(t *testing.T) {
	pieces := []string{"#include <a>", "#include \"", "#if 1", "#endif", "#define A", "#", "\n", "\n", "\r\n", "\r", "\\", "/*", "*/", "//", "R\"x(", "'", "1'0", " "}
	rapid.Check(t, func(t *rapid.T) {
		source, end := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), ""), 0
		for _, unit := range leadingUnits(source) {
			if unit.end <= end || lex.CountBreaks(source[unit.end-1:unit.end]) != 1 || len(unit.lines) != lex.CountBreaks(unit.text) {
				t.Fatalf("%q gives %+v", source, unit)
			}
			end = unit.end
		}
	})
}
