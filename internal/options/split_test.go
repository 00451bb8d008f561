package options

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func awkwardText() *rapid.Generator[string] {
	return rapid.StringOfN(rapid.RuneFrom([]rune("ab é,\"'\\$`=-\t\n")), 1, 8, -1)
}

func TestSplittersUndoQuoting(t *testing.T) {
	forList := strings.NewReplacer(`\`, `\\`, `,`, `\,`, `"`, `\"`).Replace
	forFile := func(word string) string { return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(word) + `"` }
	forShell := func(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
	for _, syntax := range []struct {
		name, separator string
		quote           func(string) string
		split           func(string) ([]string, error)
	}{
		{"list", ",", forList, splitText},
		{"file", "\r\n", forFile, splitFile},
		{"shell", " ", forShell, splitShell},
		{"shell with double quotes", " ", forFile, splitShell},
		{"words", ",", func(word string) string { return forList(forShell(word)) }, splitWords},
	} {
		t.Run(syntax.name, rapid.MakeCheck(func(t *rapid.T) {
			want := rapid.SliceOf(awkwardText()).Draw(t, "words")
			var quoted []string
			for _, word := range want {
				quoted = append(quoted, syntax.quote(word))
			}
			if got, err := syntax.split(strings.Join(quoted, syntax.separator)); err != nil || !slices.Equal(got, want) {
				t.Fatalf("got %q, %v", got, err)
			}
		}))
	}
}

func TestVariablesLoseOnlyBlanks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardText().Draw(t, "text")
		squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if words, err := splitVariable(text); err == nil && squeeze(strings.Join(words, "")) != squeeze(text) {
			t.Fatalf("got %q", words)
		}
	})
}

func TestAnyCommandLineGivesARequestOrOneLineOfError(t *testing.T) {
	word := rapid.OneOf(rapid.SampledFrom(Names()), awkwardText(), rapid.SampledFrom(strs("a.cu", "b.so.", "1", "arch=,code=", "")))
	rapid.Check(t, func(t *rapid.T) {
		if _, _, err := Parse(rapid.SliceOfN(word, 0, 6).Draw(t, "args"), noVariables); err != nil && strings.Contains(err.Error(), "\n") {
			t.Fatalf("error %q", err)
		}
	})
}
