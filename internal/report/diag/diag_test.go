package diag

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

func printed(color bool, messages ...Message) string {
	var text strings.Builder
	NewPrinter(&text, color).Print(messages)
	return text.String()
}

func TestNoTextSteersTheTerminal(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\x1b", "[", "8", "m", "\x1b[0m", "\x1b[8m", "\x1b]", "\x9b", "\u009b", "\u202e", "\r", "\a", "\n", "é", "k.cu:1:2", ": error: ", " | "})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "text"), "")
		messages := append(Parse(text), Errorf(Place{text, 1, 1}, "%s", text))
		plain := printed(false, messages...)
		if !utf8.ValidString(plain) || strings.ContainsFunc(plain, func(r rune) bool { return r != '\n' && unicode.IsControl(r) || r == '\u202e' }) {
			t.Fatalf("%q", plain)
		}
		own := strings.NewReplacer(reset, "", bold, "", red, "", green, "", blue, "", magenta, "", cyan, "")
		if colored := printed(true, messages...); own.Replace(colored) != plain {
			t.Fatalf("%q is not %q with warpcc's colours", colored, plain)
		}
	})
}

func TestCaretStandsUnderItsColumn(t *testing.T) {
	for name, source := range map[string]struct{ line, want string }{
		"CRLF":    {"a = b;\r\n", "a = b;\n      |     ^"},
		"BOM":     {"\ufeffa = b;", "a = b;\n      |     ^"},
		"tab":     {"a\t= b;", "a       = b;\n      |           ^"},
		"accent":  {"é = b;", "é = b;\n      |     ^"},
		"control": {"\x1b = b;", "<U+001B> = b;\n      |            ^"},
	} {
		file := filepath.Join(t.TempDir(), "k.cu")
		if err := os.WriteFile(file, []byte(source.line), 0o666); err != nil {
			t.Fatal(err)
		}
		got := printed(false, Errorf(Place{file, 1, 1 + strings.Index(source.line, "b")}, "text"))
		if _, quoted, _ := strings.Cut(got, "    1 | "); quoted != source.want+"\n" {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestOwnMessagesParseAsClangsDo(t *testing.T) {
	message := Errorf(Place{"a b.cu", 3, 4}, "first").With(Notef(Place{"c.h", 5, 0}, "second"))
	parsed := Parse(printed(true, message))
	parsed[0].Rendered = ""
	if diff := cmp.Diff([]Message{message}, parsed); diff != "" {
		t.Error(diff)
	}
}

func TestMessageOfTwoPassesIsPrintedOnce(t *testing.T) {
	var text strings.Builder
	printer := NewPrinter(&text, false)
	printer.Print(Parse("k.cu:1:2: warning: odd\n1 warning generated when compiling for host.\n"))
	printer.Print(Parse("k.cu:1:2: warning: odd\nk.cu:3:4: error: wrong\n1 warning and 1 error generated when compiling for sm_90.\n"))
	if want := "k.cu:1:2: warning: odd\nk.cu:3:4: error: wrong\n"; text.String() != want {
		t.Errorf("got %q", text.String())
	}
}

func TestDemangledNamesAreBounded(t *testing.T) {
	symbol := "_Z1f1PIiiE"
	for _, previous := range "0123456789ABCDEFGHIJKLMNOPQ" {
		symbol += strings.ReplaceAll("S_ISn_Sn_E", "n", string(previous))
	}
	if name := Demangle(symbol); !strings.HasPrefix(name, "f(P<int, int>, P<P<int, int>") || len(name) > 1<<longestName {
		t.Errorf("%d bytes: %.100s", len(name), name)
	}
}
