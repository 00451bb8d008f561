package explain

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

func linesOf(messages ...diag.Message) (lines []string) {
	for _, message := range messages {
		lines = append(lines, fmt.Sprintf("%s:%d %s", message.Place.File, message.Place.Line, message.Text))
		lines = append(lines, linesOf(message.Notes...)...)
	}
	return lines
}

func wantLines(t *testing.T, got []diag.Message, want ...string) {
	t.Helper()
	if difference := cmp.Diff(want, linesOf(got...)); difference != "" {
		t.Error(difference)
	}
}

func at(file string, line int) diag.Place { return diag.Place{File: file, Line: line} }

func TestErrorStandsAtTheUsersLine(t *testing.T) {
	calls := chain{
		{function: "reduce", place: at("cub.h", 9), library: true},
		{function: "dispatch", place: at("cub.h", 20), library: true},
		{function: "sum", place: at("k.cu", 3)},
		{function: "wrapper", place: at("thrust.h", 7), library: true},
		{function: "k", place: at("k.cu", 5), kernel: true},
	}
	wantLines(t, []diag.Message{calls.report("no such instruction")},
		"k.cu:3 no such instruction", "cub.h:9 it comes from 'reduce', in this library", "k.cu:5 'sum' is reached from kernel 'k'")
}

func TestInlinedCopiesGiveOneErrorThatAKernelReaches(t *testing.T) {
	var r reports
	operation := frame{function: "f", place: at("k.cu", 1)}
	r.add(chain{operation}, "fault")
	r.add(chain{operation, {function: "first", place: at("k.cu", 2), kernel: true}}, "fault")
	r.add(chain{operation, {function: "second", place: at("k.cu", 3), kernel: true}}, "fault")
	wantLines(t, r.messages, "k.cu:1 fault", "k.cu:2 'f' is reached from kernel 'first'")
}

func TestOverflowNamesItsLargeUsers(t *testing.T) {
	o, ok := parseOverflow("Entry function '_Z1kv' uses too much shared data (0x10010 bytes, 0xc000 max)")
	if !ok {
		t.Fatal("not recognised")
	}
	got := linesOf(o.report(at("k.cu", 1), []user{{"'flag'", 16, at("k.cu", 2)}, {"'tile'", 65536, at("k.cu", 3)}}))
	want := []string{"k.cu:1 kernel 'k' uses 65552 bytes of static shared memory, but the limit is 49152", "k.cu:3 'tile' takes 65536 bytes"}
	if difference := cmp.Diff(want, got[:len(got)-1]); difference != "" {
		t.Error(difference)
	}
}

func TestLinkErrorsOfForeignObjects(t *testing.T) {
	printed := diag.Parse("nvlink error   : Multiple definition of '_Z1fi' in 'b.o', first defined in 'a.o' (target: sm_90)\n" +
		"nvlink fatal   : merge_elf failed (target: sm_90)\n")
	wantLines(t, Link{GPU: target.Arch{Number: 90}}.Explain(printed),
		"b.o:0 'f(int)' is defined more than once in device code", "a.o:0 the first definition is here",
		":0 define it in one file only, or make it static or inline")
}

func TestOpenBraceIsTheOneNeverClosed(t *testing.T) {
	asm := func(text string) string { return assemblyStart + "\n" + text + "\n" + assemblyEnd + "\n" }
	code := ptx(strings.Split(".visible .entry k()\n"+asm("{")+asm("}")+asm("{ // }")+asm("exit;")+".func (.param .b32 r) f()\n"+asm("{ }"), "\n"))
	functions := code.functions()
	if len(functions) != 2 || functions[1].symbol != "f" {
		t.Fatalf("the functions are %v", functions)
	}
	if open, closed := code.upToOpenBrace(functions[0]), code.upToOpenBrace(functions[1]); len(open) != 3 || closed != nil {
		t.Errorf("got %v and %v", open, closed)
	}
}

func TestTemplateMatchesOnlyItsExpansions(t *testing.T) {
	pattern, err := expansions("add.s32 $0, ${1:r}, [$$x];")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{"add.s32%r1,%r2,[$x];": true, "add.s32%r1,%r2,%r3,[$x];": false, "addxs32%r1,%r2,[$x];": false} {
		if pattern.MatchString(text) != want {
			t.Errorf("%s: want %v", text, want)
		}
	}
}

func TestCrashIsNoErrorAndNoInterrupt(t *testing.T) {
	for _, c := range []struct {
		printed string
		exit    run.ExitError
		want    bool
	}{
		{"k.cu:1:1: error: no\n", run.ExitError{Status: 1}, false},
		{"", run.ExitError{Signal: "interrupt"}, false},
		{"", run.ExitError{Signal: "segmentation fault (core dumped)"}, true},
		{crashBanner + "\n", run.ExitError{Status: 1}, true},
	} {
		if IsCrash(diag.Parse(c.printed), &c.exit) != c.want {
			t.Errorf("%+v", c)
		}
	}
}
