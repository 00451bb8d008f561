// Command report reads "go test -json" and prints the failures, why tests were skipped, and the
// totals. Plain "go test" hides a skip, and with -v buries it. The status is 0 only if tests ran
// and nothing failed.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

// event is a line of "go test -json". Test is empty for a whole package.
type event struct{ Action, Package, Test, Output string }

type testID struct{ pkg, name string }

type report struct {
	out            io.Writer
	printed        map[testID][]string // by the tests that have not ended
	skips          map[string][]string // names by reason
	passed, failed int
}

func main() {
	if err := summarise(os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func summarise(events io.Reader, out io.Writer) error {
	r := report{out: out, printed: map[testID][]string{}, skips: map[string][]string{}}
	for decoder := json.NewDecoder(events); decoder.More(); {
		var next event
		if err := decoder.Decode(&next); err != nil {
			return err
		}
		r.record(next)
	}
	// A panic or a timeout ends no test, and is printed as the output of one.
	for id, lines := range r.printed {
		r.failed++
		fmt.Fprintf(out, "--- UNFINISHED: %s %s\n%s", id.pkg, id.name, strings.Join(lines, ""))
	}
	skipped := 0
	for _, reason := range slices.Sorted(maps.Keys(r.skips)) {
		names := r.skips[reason]
		skipped += len(names)
		fmt.Fprintf(out, "skipped %d, such as %s: %s\n", len(names), slices.Min(names), reason)
	}
	fmt.Fprintf(out, "%d passed, %d failed, %d skipped\n", r.passed, r.failed, skipped)
	if r.failed > 0 || r.passed == 0 {
		return errors.New("the tests did not pass")
	}
	return nil
}

func (r *report) record(e event) {
	id := testID{e.Package, e.Test}
	switch e.Action {
	case "build-output":
		fmt.Fprint(r.out, e.Output)
	case "start", "run":
		r.printed[id] = nil
	case "output":
		if lines, running := r.printed[id]; running && !strings.HasPrefix(e.Output, "=== ") {
			r.printed[id] = append(lines, e.Output)
		}
	case "pass", "fail", "skip":
		r.end(id, e.Action, r.printed[id])
		delete(r.printed, id)
	}
}

func (r *report) end(id testID, outcome string, lines []string) {
	switch isPackage := id.name == ""; {
	case outcome == "fail":
		r.failed++
		fmt.Fprint(r.out, strings.Join(lines, ""))
	case outcome == "pass" && isPackage:
		fmt.Fprint(r.out, lines[len(lines)-1])
	case outcome == "pass":
		r.passed++
	case !isPackage:
		reason := skipReason(lines)
		r.skips[reason] = append(r.skips[reason], id.name)
	}
}

// skipReason gives the first line of the last message that a test logged.
func skipReason(lines []string) string {
	message := regexp.MustCompile(`^ +\w+\.go:\d+: (.+)`)
	for _, line := range slices.Backward(lines) {
		// A script's log comes after its reason.
		if match := message.FindStringSubmatch(line); match != nil && !strings.Contains(line, " testscript.go:") {
			return match[1]
		}
	}
	return "no reason was given"
}
