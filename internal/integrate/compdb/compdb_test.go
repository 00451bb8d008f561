package compdb

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/sys/run"
)

func echo(compile Compile) ([]string, error) { return append([]string{"clang"}, compile.Args...), nil }

func TestCommandsKeepTheirWords(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		args := rapid.SliceOf(rapid.StringMatching("[-a-z é\"'$`\\\\*{,}~#;<]{0,8}")).Draw(t, "arguments")
		command, _ := json.Marshal("ccache /cuda/bin/nvcc " + run.Join(args))
		result, err := Rewrite(fmt.Appendf(nil, `[{"file": "k.cu", "command": %s}]`, command), "/build", echo)
		var got []entry
		if err := errors.Join(err, json.Unmarshal(result.JSON, &got)); err != nil {
			t.Fatal(err)
		}
		if want := append([]string{"clang"}, args...); !slices.Equal(got[0].Arguments, want) {
			t.Fatalf("got %q, want %q", got[0].Arguments, want)
		}
	})
}

func TestOtherEntriesStay(t *testing.T) {
	t.Parallel()
	const database = "\ufeff" + `[{"file": "a.c", "arguments": ["cc", "nvcc"], "note": 1}, {"file": "phony", "command": ""},
		{"file": "b.cu", "command": "nvcc \"x"}, {"file": "c.cu", "command": "A=1 nvcc -I$HOME"}]`
	result, err := Rewrite([]byte(database), "/build", echo)
	if err != nil || result.Translated != 1 || len(result.Failures) != 1 {
		t.Fatalf("got %+v, %v", result, err)
	}
	for _, want := range []string{`"note": 1`, `"nvcc \"x"`, `"-I$HOME"`} {
		if !strings.Contains(string(result.JSON), want) {
			t.Errorf("want %s in %s", want, result.JSON)
		}
	}
}

func TestLeadingCdBecomesTheDirectory(t *testing.T) {
	t.Parallel()
	const database = `[{"file": "a b/k.cu", "command": "cd 'a b' && nvcc '-DX=a&&b' k.cu"}]`
	result, err := Rewrite([]byte(database), "/build", echo)
	var got []entry
	if err := errors.Join(err, json.Unmarshal(result.JSON, &got)); err != nil {
		t.Fatal(err)
	}
	if e := got[0]; e.Directory != "/build/a b" || e.File != "/build/a b/k.cu" || !slices.Equal(e.Arguments, []string{"clang", "-DX=a&&b", "k.cu"}) {
		t.Fatalf("got %+v, %v", e, result.Failures)
	}
}

func TestOnlyQuotesAndBackslashesAreSpecial(t *testing.T) {
	t.Parallel()
	for command, want := range map[string][]string{
		"-DF(x)=x -DT=A<int> -DR={1..3} ~ * #x $(y) `z` a;b a&&b": {"-DF(x)=x", "-DT=A<int>", "-DR={1..3}", "~", "*", "#x", "$(y)", "`z`", "a;b", "a&&b"},
		`-DS="With spaces, and \\-es." -DQ=\"a\ b\" "" "c\n"`:     {`-DS=With spaces, and \-es.`, `-DQ="a b"`, "", `c\n`},
		`-I/it's/here "a b"`:       {"-I/it's/here", "a b"},
		"a \\\n b '&&' && nvcc -M": {"a", "b", "&&"},
	} {
		if got, err := commands(command); err != nil || !slices.Equal(got[0], want) {
			t.Errorf("%s gave %q, %v", command, got, err)
		}
	}
}

func TestBadDatabases(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"", "null", "{}", "[1]", `[{"file": "k.cu", "arguments": "nvcc"}]`, strings.Repeat("[", 1<<20)} {
		if _, err := Rewrite([]byte(database), "/build", echo); err == nil {
			t.Errorf("%.40q was accepted", database)
		}
	}
}
