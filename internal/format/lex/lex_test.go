package lex

import (
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/sys/cache"
	"warpcc/internal/toolchain"
)

// outline writes the tokens apart, and each directive in braces.
func outline(text string) string {
	var parts []string
	for t := range Tokens(text) {
		switch t.Kind {
		case DirectiveStart:
			t.Text = "{"
		case DirectiveEnd:
			t.Text = "}"
		default:
		}
		parts = append(parts, t.Text)
	}
	return strings.Join(parts, " ")
}

func TestDirectives(t *testing.T) {
	for text, want := range map[string]string{
		"// note\r#define X 2\nx":             "{ define X 2 } x",
		ByteOrderMark + "#if A\r\n#endif":     "{ if A } { endif }",
		"#def\\\nine A \\ \r\n 1\nb":          "{ define A 1 } b",
		"/\\\n* #no *\\\n/ %:yes":             "{ yes }",
		"// goes on \\\r#no\r#yes":            "{ yes }",
		"a /*\n*/ # b":                        "a # b",
		"#a /*\n*/ b\nc":                      "{ a b } c",
		"\u00a0#a":                            "{ a }",
		"#include <a//b>\n#if a<b//c>":        "{ include <a//b> } { if a < b }",
		"#if __has_include(<a/*b>)\n#endif":   "{ if __has_include ( <a/*b> ) } { endif }",
		"#error don't\n#x":                    "{ error don 't } { x }",
		"R\"x(\n#no )\"\\\n)x\"\n#yes 1'0 /*": "R\"x(\n#no )\"\\\n)x\" { yes 1'0 }",
	} {
		if got := outline(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestHasTrigraph(t *testing.T) {
	for text, want := range map[string]bool{"what???/\n": true, "??=": true, "what?? ??": false, "": false} {
		if HasTrigraph(text) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}

func TestTokensBeginWhereClangsDo(t *testing.T) {
	clang, err := toolchain.FindClang(t.Context(), cache.Store{})
	if err != nil {
		t.Fatal(err)
	}
	dumped := regexp.MustCompile(`(?s)(\w+) '.*?\tLoc=<<stdin>:(\d+):(\d+)>\n`)
	pieces := append(strings.Fields(`a R u8 e 0x p 1 . + - ' " \ / * // /* */ R"( )" R"x( )x" < > : % # = & |`),
		" ", " ", "\t", "\n", "\r", "\r\n", "\\\n", "\\ \r\n", "\\\r", " é")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 20, 200).Draw(t, "pieces"), "") + ";\n"
		command := exec.Command(clang.Path, "-cc1", "-x", "cuda", "-std=gnu++17", "-dump-raw-tokens")
		command.Stdin = strings.NewReader(text)
		printed, err := command.CombinedOutput()
		if err != nil {
			t.Fatal(err, string(printed))
		}
		lines := slices.Collect(Lines(text))
		if len(lines) != CountBreaks(text) {
			t.Fatalf("%d lines in %q", len(lines), text)
		}
		var got, want []int
		for _, match := range dumped.FindAllStringSubmatch(string(printed), -1) {
			line, _ := strconv.Atoi(match[2])
			column, _ := strconv.Atoi(match[3])
			s := scanner{text: text}
			s.at = s.pastSplices(len(strings.Join(lines[:line-1], "")) + column - 1)
			if c, _ := s.byteAt(s.at); !isBlank(c) && !isBreak(c) && !s.take("//") && !s.take("/*") {
				want = append(want, s.at)
			}
		}
		for token := range Tokens(text) {
			if token.Kind != DirectiveEnd {
				got = append(got, token.Start)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%q:\n got %v\nwant %v", text, got, want)
		}
	})
}
