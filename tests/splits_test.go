package tests

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"warpcc/internal/sys/cache"
)

// split is a program whose declarations are dealt out between headers and its source.
type split struct {
	random *rand.Rand
	lines  []string // in the order in which they are compiled
	result string
	flags  []string

	own, other []string // the flags in which two targets differ
}

func readStories(t *testing.T) (stories [][]string) {
	t.Helper()
	text, err := os.ReadFile("testdata/splits/stories.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, story := range strings.Split(string(text), "\n== ")[1:] {
		stories = append(stories, strings.Split(strings.TrimSpace(story), "\n")[1:])
	}
	return stories
}

// newSplit shuffles a few stories into each other. With more, one that makes the cache wary would hide the others.
func newSplit(seed int, stories [][]string) *split {
	s := &split{random: rand.New(rand.NewPCG(uint64(seed), 17)), result: "0"}
	var told [][]string
	for number := range 1 + s.random.IntN(3) {
		story := slices.Clone(stories[cmp.Or(number*s.random.IntN(1000), seed)%len(stories)])
		for i, line := range story {
			story[i] = strings.NewReplacer("@", strconv.Itoa(number), "¶", "\n").Replace(line)
		}
		s.result += " + " + story[len(story)-1]
		told = append(told, story[:len(story)-1])
	}
	for len(told) > 0 {
		next := s.random.IntN(len(told))
		s.lines, told[next] = append(s.lines, told[next][0]), told[next][1:]
		told = slices.DeleteFunc(told, func(rest []string) bool { return len(rest) == 0 })
	}
	s.flags = strings.Fields(s.pick("-ptx", "-ptx", "-ptx", "-ptx -G", "-ptx -lineinfo", "-c", "-c -O2", "-c -g") + " " +
		s.pick("", "", "", "-w") + " " + s.pick("-MD", "-MMD") + " " + s.pick("", "-std=c++20"))
	search := s.pick("-I", "-I", "-isystem=")
	for _, flags := range []*[]string{&s.own, &s.other} {
		*flags = strings.Fields(search + s.pick("inc", "./inc/", "link", "link/../inc") + " " + s.pick("", "-DIDLE", "-DASKED"))
	}
	return s
}

func (s *split) pick(choices ...string) string { return choices[s.random.IntN(len(choices))] }

// write cuts the lines into two leading headers, the source's own code, a later header and more of the source.
func (s *split) write(dir string) error {
	cuts := []int{0, len(s.lines)}
	for range 4 {
		cuts = append(cuts, s.random.IntN(len(s.lines)+1))
	}
	slices.Sort(cuts)
	part := func(i int) string { return strings.Join(s.lines[cuts[i]:cuts[i+1]], "\n") + "\n" }
	second := s.pick("b.h", "inc/b.h")
	source := "#define HD __host__ __device__\n#include <a.h>\n" + s.pick("", "#include <stdio.h>\n") + "#include \"b.h\"\nextern int code;\n" +
		part(2) + "#include <c.h>\n" + part(4) +
		fmt.Sprintf("__global__ void kernel(int* out) { *out = %s; }\nint host() { return %[1]s; }\n", s.result)
	errs := []error{os.Mkdir(filepath.Join(dir, "inc"), 0o777), os.Symlink("inc", filepath.Join(dir, "link"))}
	for name, text := range map[string]string{"inc/a.h": part(0), second: part(1), "inc/c.h": part(3), "k.cu": source} {
		errs = append(errs, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
	time.Sleep(cache.ClockTick) // newer files are not precompiled
	return errors.Join(errs...)
}

func (s *split) compile(t *testing.T, dir string, recompiles bool, flags ...string) [3]string {
	t.Helper()
	return compileSeen(t, dir, recompiles, slices.Concat(s.flags, s.own, flags, []string{"-arch=sm_90"}))
}

// compileSeen gives all that a user can see of a compile of k.cu, whether or not it succeeds.
func compileSeen(t *testing.T, dir string, recompiles bool, flags []string) (seen [3]string) {
	t.Helper()
	command := exec.CommandContext(t.Context(), "warpcc", slices.Concat(flags, []string{"k.cu", "-o", "k.out"})...)
	if command.Dir = dir; recompiles {
		command.Env = append(os.Environ(), "WARPCC_RECOMPILE=1")
	}
	printed, err := command.CombinedOutput()
	seen[0] = fmt.Sprintf("%v\n%s", err, printed)
	for i, name := range []string{"k.d", "k.out"} {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		seen[i+1] = string(text)
		_ = os.Remove(filepath.Join(dir, name))
	}
	return seen
}

func wantSameCompile(t *testing.T, got, want [3]string, setting string) {
	t.Helper()
	if !strings.HasPrefix(want[0], "<nil>") {
		t.Fatalf("the program does not compile %s: %s", setting, want[0])
	}
	for i, what := range []string{"messages", "depfiles", "outputs"} {
		if got[i] != want[i] {
			t.Fatalf("the %s differ %s\n%s", what, setting, firstDifference(got[i], want[i]))
		}
	}
}

// roundsForEachSplit meet the headers for the first time, build them, use them, try again after a refusal, and take the whole result.
const roundsForEachSplit = 5

// TestSplitsAreExact compares every state of the cache with --no-cache. WARPCC_SPLITS=FIRST-LAST chooses the programs.
func TestSplitsAreExact(t *testing.T) {
	t.Parallel()
	stories := readStories(t)
	first, last := 1, len(stories)
	if os.Getenv("WARPCC_LONG") != "" {
		last = 300
	}
	_, _ = fmt.Sscanf(os.Getenv("WARPCC_SPLITS"), "%d-%d", &first, &last)
	for seed := first; seed <= last; seed++ {
		t.Run(strconv.Itoa(seed), func(t *testing.T) {
			t.Parallel()
			s, dir := newSplit(seed, stories), t.TempDir()
			if err := s.write(dir); err != nil {
				t.Fatal(err)
			}
			// For half the programs, another target has had the headers precompiled first.
			for range 2 * (seed % 2) {
				compileSeen(t, dir, true, slices.Concat(s.flags, s.other, []string{"-arch=sm_90"}))
			}
			want := s.compile(t, dir, true, "--no-cache")
			for round := range roundsForEachSplit {
				wantSameCompile(t, s.compile(t, dir, round < roundsForEachSplit-1), want,
					fmt.Sprintf("with %q %q after %q in round %d\n%s", s.flags, s.own, s.other, round, strings.Join(s.lines, "\n")))
			}
			// A cache that is never used would pass too.
			if seed <= len(stories) {
				wantText(t, s.compile(t, dir, true, "--time-report")[0], "prelude hit")
			}
		})
	}
}

func firstDifference(got, want string) string {
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	near := func(text string) string { return text[max(at-100, 0):min(at+200, len(text))] }
	return fmt.Sprintf("at byte %d, with the cache: %q\nwithout: %q", at, near(got), near(want))
}
