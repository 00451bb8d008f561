package options

import (
	goflag "flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = goflag.Bool("update", false, "rewrite the generated part of the manual")

func TestManual(t *testing.T) {
	const path, endOfProse = "../../docs/options.md", "-update -->\n"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	prose, _, found := strings.Cut(string(page), endOfProse)
	if !found {
		t.Fatalf("%s has lost its marker", path)
	}
	var want strings.Builder
	want.WriteString(prose + endOfProse)
	cell := strings.NewReplacer("__", `\_\_`)
	for _, group := range rows() {
		fmt.Fprintf(&want, "\n## %s\n\n| Option | Effect |\n|---|---|\n", group.title)
		for _, option := range group.options {
			fmt.Fprintf(&want, "| `%s` | %s |\n", strings.ReplaceAll(option.usage(), "|", `\|`), cell.Replace(option.description()))
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(want.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(want.String(), string(page)); diff != "" {
		t.Errorf("%s is out of date; run this test with -update:\n%s", path, diff)
	}
}

func TestEveryOptionOfNvccIsInTheTable(t *testing.T) {
	nvcc := os.Getenv("WARPCC_NVCC")
	if nvcc == "" {
		t.Skip("WARPCC_NVCC does not name a real nvcc")
	}
	help, err := exec.CommandContext(t.Context(), nvcc, "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := regexp.MustCompile(`(?m)^(--[\w-]+) +(.*?) *(?:\((-[\w-]+)\)|--)`).FindAllStringSubmatch(string(help), -1)
	if all := strings.Count(string(help), "\n--"); len(listed) != all || all < 100 {
		t.Fatalf("read %d of the %d options in the help", len(listed), all)
	}
	known := newScanner(rows()).options
	for _, entry := range listed {
		long, value, short := entry[1], entry[2], entry[3]
		switch option := known[long]; {
		case option == nil:
			t.Errorf("%s is missing", long)
		case short != "" && known[short] != option:
			t.Errorf("%s is not the short name of %s", short, long)
		case option.shape == shapeFlag && value != "": // the reverse proves nothing: the help omits the value of -MF
			t.Errorf("%s must take a value, %s", long, value)
		}
	}
	t.Logf("checked %d options", len(listed))
}

func TestEachOptionDoesWhatItsRowSays(t *testing.T) {
	seen := map[string]bool{}
	plain := mustParse(t, "a.cu")
	for _, group := range rows() {
		for _, option := range group.options {
			if (option.apply != nil) != (option.support == honoured) && option.long != optionsFile {
				t.Errorf("%s: only honoured options have an action, and all do", option.usage())
			}
			for _, spelling := range option.spellings() {
				if seen[spelling] {
					t.Errorf("%s is in the table twice", spelling)
				}
				seen[spelling] = true
				args := []string{"a.cu", spelling}
				if option.shape != shapeFlag {
					args = append(args, append(slices.Clone(option.choices), "1")[0])
				}
				request, _, err := Parse(args, noVariables)
				if option.support == refused && (err == nil || !strings.Contains(err.Error(), spelling+" is not supported: "+option.help)) {
					t.Errorf("%q: error %v", args, err)
				}
				if option.support == skipped && (err != nil || !cmp.Equal(request, plain)) {
					t.Errorf("%q is not skipped: error %v", args, err)
				}
			}
		}
	}
}

func TestHelpAndNames(t *testing.T) {
	if help := Help(nil); !strings.Contains(help, "\n--include-path, -I DIR,...\n        Look for headers here.\n") {
		t.Errorf("help lacks -I:\n%s", help)
	}
	if names := Names(); !slices.Contains(names, "-arch") || !slices.Contains(names, "--no-cache") || slices.Contains(names, "-optix-ir") {
		t.Errorf("Names() = %q", names)
	}
}
