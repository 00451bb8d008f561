package remote

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/remote/wire"
	"warpcc/plugin"
)

func mustParse(t *testing.T, flags string) cc1 {
	t.Helper()
	line, err := parseCC1(strings.Fields("-cc1 -S " + flags))
	if err != nil {
		t.Fatal(err)
	}
	return line
}

func TestPathsSurviveAbstraction(t *testing.T) {
	path := rapid.StringMatching(`[/ab:.0]{0,8}`)
	rapid.Check(t, func(t *rapid.T) {
		var line cc1
		for _, dir := range rapid.SliceOf(path).Draw(t, "directories") {
			line = append(line, word{path: dir, role: directory})
		}
		r, asked := rootsOf(line), path.Draw(t, "path")
		if got := r.concrete(r.abstract(asked)); got != asked {
			t.Fatalf("under %q, %q becomes %q", r, asked, got)
		}
		for at, root := range r {
			if r.above(root) != at || slices.ContainsFunc(r[at+1:], func(other string) bool { return strings.HasPrefix(root, other) }) {
				t.Fatalf("%q are nested", r)
			}
		}
	})
}

func TestKeysKeepHowDirectoriesNest(t *testing.T) {
	key := func(flags string) string {
		line := mustParse(t, flags)
		return strings.Join(rootsOf(line).abstractArgs(line), " ")
	}
	first := key("-I /a/x -I /a/x/y -fdebug-compilation-dir=/a/b /a/k.cu")
	if moved := key("-I /c/d/x -I /c/d/x/y -fdebug-compilation-dir=/e /c/d/k.cu"); moved != first {
		t.Errorf("a moved checkout has the key %q, not %q", moved, first)
	}
	if apart := key("-I /a/x -I /b/x/y /a/k.cu"); apart == first {
		t.Errorf("directories that are not nested have the same key, %q", first)
	}
}

func TestPinnedRoots(t *testing.T) {
	for _, c := range []struct {
		flags, output, messages string
		trace                   plugin.Trace
		want                    []int
	}{
		{flags: "-I /kit /work/k.cu", messages: "/work/k.cu:1:1: warning"},
		{flags: "-I /kit /work/k.cu", trace: plugin.Trace{Visible: []string{"at /kit/x.h"}}, want: []int{0}},
		{flags: "-I /kit /work/k.cu", trace: plugin.Trace{Answers: []plugin.Answer{{Path: "/kit/work/x.h"}}}, want: []int{1}},
		{flags: "-I /kit /work/k.cu", output: "/work/k.cu", want: []int{1}},
		{flags: "-I /kit /work/k.cu", messages: `<scratch space>:1:1: "/work/k.cu"`, want: []int{1}},
		{flags: "-I /kit -D DATA=/work/data /work/k.cu", want: []int{1}},
		{flags: "-I /kit/. /work/./k.cu", output: "/work/k.cu", want: []int{1}},
		{flags: "-I /kit //work/k.cu", trace: plugin.Trace{Visible: []string{"/work/k.cu"}}, want: []int{1}},
		{flags: "-fmacro-prefix-map=/= /work/k.cu", want: []int{0}},
		{flags: "-triple x86_64-pc-windows-msvc19.40.0 -I /kit /work/k.cu", want: []int{1}},
		{flags: "-fmessage-length=80 /work/k.cu", want: []int{0}},
		{flags: "-I /100% /work/k.cu", want: []int{0}},
		{flags: "-I /kit -debug-info-kind=limited -fdebug-prefix-map=/work=. /work/k.cu", want: []int{0}},
		{flags: "-I /kit -debug-info-kind=limited -fdebug-prefix-map=/work/a=. /work/k.cu", want: []int{0, 1}},
		{flags: "-plugin-arg-warpcc copy=/temporary/copy -fopenmp /work/k.cu", want: []int{1}},
	} {
		line := mustParse(t, c.flags)
		if got := rootsOf(line).pinned(line, c.trace, &wire.Result{Stderr: []byte(c.messages)}, []byte(c.output)); !slices.Equal(got, c.want) {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestOptionsThatTouchOtherFilesStayHere(t *testing.T) {
	for _, flags := range []string{
		"-ivfsoverlay /a/b.yaml", "-frandomize-layout-seed-file=roots.go", "-fmodules", "-emit-llvm", "-dependency-file x.d", "-load /a/b.so", "-I caf\xe9",
	} {
		if _, err := parseCC1(strings.Fields("-cc1 -S " + flags + " k.cu")); err == nil {
			t.Errorf("%s is taken", flags)
		}
	}
}

func TestParseDriverOutput(t *testing.T) {
	const banner, command = "clang version 22\nInstalledDir: /bin\n (in-process)\n", ` "/bin/clang" "-cc1" "a \"b\" \\ \$` + "\n" + `c"` + "\n"
	if args, err := parseDriverOutput(banner + command); err != nil || !slices.Equal(args, []string{"-cc1", "a \"b\" \\ $\nc"}) {
		t.Errorf("got %q, %v", args, err)
	}
	for _, printed := range []string{"", banner, banner + command + command, "clang: warning: x\n" + banner + command, banner + "clang: warning: x\n" + command} {
		if args, err := parseDriverOutput(printed); err == nil {
			t.Errorf("%q gives %q", printed, args)
		}
	}
}
