package ptxparts

import (
	"slices"
	"testing"
)

func TestSources(t *testing.T) {
	for ptx, want := range map[string][]Source{
		"ret;\n":                         nil,
		"\n\t.file\t1 \"a.file\"\r\n":    {{"a.file", 18, true}},
		`.file 1 "\303\q"`:               {{`\303\q`, 16, true}},
		`.file 1 "a", 5, 6`:              {{"a", 11, false}},
		`.file 1 "a" .file 2 "b"`:        {{"a", 11, false}, {"b", 23, false}},
		"// x.file\n.file 1 \"\xe9\"\n;": {{"", 9, false}, {"\xe9", 21, true}},
	} {
		if got := slices.Collect(Sources([]byte(ptx))); !slices.Equal(got, want) {
			t.Errorf("%q gives %+v", ptx, got)
		}
	}
}
