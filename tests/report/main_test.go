package main

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

func TestSummarise(t *testing.T) {
	test := func(name, output, outcome string) []event {
		return []event{{"run", "p", name, ""}, {"output", "p", name, output}, {outcome, "p", name, ""}}
	}
	passing := test("A", "noise\n", "pass")
	for name, c := range map[string]struct {
		events []event
		want   string
		ok     bool
	}{
		"skips": {
			slices.Concat(passing, test("C", "    c_test.go:3: no GPU\n", "skip"), test("B", "    b_test.go:9: no GPU\n", "skip")),
			"skipped 2, such as B: no GPU\n1 passed, 0 failed, 2 skipped\n", true,
		},
		"failure": {slices.Concat(passing, test("B", "wrong\n", "fail")), "wrong\n1 passed, 1 failed, 0 skipped\n", false},
		"timeout": {
			slices.Concat(passing, test("B", "panic\n", "fail")[:2]),
			"--- UNFINISHED: p B\npanic\n1 passed, 1 failed, 0 skipped\n", false,
		},
		"build error": {
			slices.Concat(passing, []event{{"build-output", "", "", "undefined\n"}, {"fail", "q", "", ""}}),
			"undefined\n1 passed, 1 failed, 0 skipped\n", false,
		},
		"nothing ran": {nil, "0 passed, 0 failed, 0 skipped\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			var events bytes.Buffer
			for _, e := range c.events {
				if err := json.NewEncoder(&events).Encode(e); err != nil {
					t.Fatal(err)
				}
			}
			var got strings.Builder
			if err := summarise(&events, &got); (err == nil) != c.ok || got.String() != c.want {
				t.Errorf("got %v\n%s\nwant\n%s", err, &got, c.want)
			}
		})
	}
}
