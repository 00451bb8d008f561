package depfile

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestParseReadsTheFirstRule(t *testing.T) {
	got := Parse("C:/out\\ dir/k.o: k.cu \\\r\n  a\\ b.h c\\#.h $$d.h e\\f.h\r\n\r\nphony.h:\r\n")
	if want := []string{"k.cu", "a b.h", "c#.h", "$d.h", `e\f.h`}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestRulesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`[a é#$\\:/\t]{0,8}\.h`)
		files := rapid.SliceOfNDistinct(name, 1, 5, rapid.ID).Draw(t, "files")
		rule := Rule{Target: Escape("a b.o"), Files: files, Phony: rapid.Bool().Draw(t, "phony")}
		if got := Parse(rule.String()); !slices.Equal(got, files) {
			t.Fatalf("%q reads as %q", rule, got)
		}
	})
}
