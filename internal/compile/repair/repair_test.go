package repair

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/format/lex"
	"warpcc/internal/report/diag"
	"warpcc/plugin"
)

type fataler interface{ Fatal(...any) }

// setOver writes a source and gives a set for it.
func setOver(t fataler, dir, text string) *Set {
	if err := os.WriteFile(filepath.Join(dir, "a.cu"), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return NewSet(Setting{CurrentDir: dir, Source: "a.cu"})
}

func errorAt(id plugin.ID, offset int) diag.Message {
	return diag.Message{Severity: diag.Error, Tag: plugin.Tag{ID: id, Arguments: []string{"C"}, Sites: []plugin.Site{{File: "a.cu", Offset: offset}}}}
}

// TestRepairs gives each repair an error at the "@". An empty result means that it must make no edit.
func TestRepairs(t *testing.T) {
	const (
		percent     = "err_asm_invalid_escape"
		initialized = "err_shared_var_init"
		extern      = "err_cuda_extern_shared"
	)
	for name, c := range map[string]struct {
		id           plugin.ID
		source, want string
	}{
		"percent":                    {percent, `asm(@"%0 %tid.x %%ntid.x %[a] %r1 %=" : "=r"(x));`, `asm("%0 %%tid.x %%ntid.x %[a] %r1 %=" : "=r"(x));`},
		"percent in an operand":      {percent, `asm(@"%clock" : "=r"(f("%d")));`, `asm("%%clock" : "=r"(f("%d")));`},
		"percent after a BOM":        {percent, lex.ByteOrderMark + "/* é */ asm(@\"%clock\" :\r\n\"=r\"(x));", lex.ByteOrderMark + "/* é */ asm(\"%%clock\" :\r\n\"=r\"(x));"},
		"commas":                     {"err_expected", `asm("" :: "r"(a) @"r"(b) [c] "r"(c));`, `asm("" :: "r"(a), "r"(b), [c] "r"(c));`},
		"no asm":                     {"err_expected", `f(g(a) @"r"(b));`, ""},
		"operands in a macro":        {"err_asm_invalid_input_constraint", `asm("" : OUT : @"C"(s));`, ""},
		"operands under #if":         {"err_asm_invalid_input_constraint", "asm(\"\" ::\n#if A\n\"r\"(a),\n#endif\n@\"C\"(s));", ""},
		"typename":                   {"err_typename_missing", `return @A<B<T>>::C(1);`, `return typename A<B<T>>::C(1);`},
		"launch":                     {"err_expected_expression", `k<<<f(a, {1}), @{1, 2}>>>(x, {3});`, `k<<<f(a, {1}), dim3{1, 2}>>>(x, {3});`},
		"comparison":                 {"err_expected_expression", `f(a.b < c, @);`, ""},
		"unroll":                     {"err_requires_positive_value", "#pragma unroll \\\n @-4\nx = 1;", "\\\n \nx = 1;"},
		"percent in a shared string": {percent, "#define R @\"%clock\"\nasm(R : \"=r\"(x)); puts(R);", ""},
		"extern in many instances":   {extern, "template <class T, int n> __device__ void f() { @extern __shared__ T s; }", ""},
		"initializer":                {initialized, `__shared__ int @x = 1;`, ""},
		"arguments":                  {initialized, `__shared__ T a, @x(1);`, ""},
		"extern":                     {extern, `extern "C" { @extern __shared__ S s; }`, `extern "C" { extern "C" __shared__ S s; }`},
		"extern in a function":       {extern, "void f() {\n@extern __shared__ S s; }", "extern \"C++\" __shared__ S s; void f() {\nextern S s; }"},
		"extern in two templates": {extern,
			"template <class T> void f() { @extern __shared__ T s; } template <class T> void g() { extern __shared__ T s; }", ""},
	} {
		t.Run(name, func(t *testing.T) {
			source := strings.Replace(c.source, "@", "", 1)
			set := setOver(t, t.TempDir(), source)
			got := ""
			if set.Mend([]diag.Message{errorAt(c.id, strings.Index(c.source, "@"))}) {
				got = set.Files()[0].text()
			}
			if got != c.want {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func anySource() *rapid.Generator[string] {
	pieces := strings.Fields(`asm volatile ( ) ( ) { } [ ] < > :: : ; , = . -> ~ # "%a%" "C" "n" "C"(s) " ' R"( /* */ // \ x T 1
		template __shared__ extern __device__ __host__ const constexpr decltype operator struct namespace _Pragma "unroll" cudaMalloc`)
	pieces = append(pieces, "\n", "\r\n", "\\\n", "\n#define x(T) ", "\n#pragma unroll", "é")
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 30), func(words []string) string { return strings.Join(words, " ") })
}

// Whatever the text and wherever Clang points, a repair ends, and keeps the lines.
func TestRepairsKeepLinesOfAnyText(t *testing.T) {
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		source := anySource().Draw(t, "source")
		other := rapid.IntRange(0, len(source)).Draw(t, "note")
		var notes []diag.Message
		for _, id := range ids("note_previous_declaration", "note_cuda_ovl_candidate_target_mismatch", "note_previous_decl", "note_ovl_candidate_bad_target",
			"note_constexpr_this", "note_constexpr_ltor_non_constexpr", "note_declared_at") {
			notes = append(notes, errorAt(id, other))
		}
		set := setOver(t, dir, source)
		for _, at := range tokenize(source) {
			for _, r := range repairs() {
				messages := []diag.Message{errorAt(append(r.answers, "err_cuda_vla")[0], at.Start).With(notes...)}
				messages[0].InTemplate, messages[0].InHostFunction = notes[0].Sites, notes[0].Sites
				set.Mend(messages)
				set.Report(messages, false)
			}
		}
		for _, file := range set.Files() {
			if strings.Count(file.text(), "\n") != strings.Count(source, "\n") {
				t.Fatalf("the lines of %q moved", file.text())
			}
		}
	})
}

func TestPatchGivesTheRepairedText(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("patch is not installed")
	}
	dir := t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		source := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "bb\n", "\n", "c\r\n"}), 1, 60).Draw(t, "lines"), "")
		file := setOver(t, dir, source).file("a.cu")
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(source)-1), 1, 4).Draw(t, "places") {
			file.add(edit{start: at, end: at + rapid.IntRange(0, 1).Draw(t, "length"), text: rapid.SampledFrom([]string{"", "new"}).Draw(t, "text")})
		}
		if file.text() == source {
			return
		}
		patch := exec.Command("patch", "-p1", "--binary")
		patch.Dir, patch.Stdin = dir, strings.NewReader(Patch([]*File{file, file}, dir))
		printed, err := patch.CombinedOutput()
		if patched, _ := os.ReadFile(file.path); err != nil || string(patched) != file.text() {
			t.Fatalf("got %q, want %q: %v %s", patched, file.text(), err, printed)
		}
	})
}
