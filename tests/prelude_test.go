package tests

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warpcc/internal/format/depfile"
)

// names are the identifiers that C++ does not reserve, in what a compiler makes of an empty file.
type names struct {
	code    map[string]bool // after preprocessing
	macros  map[string]bool // at the end
	touched map[string]bool // by any #define or #undef
}

// find gives the unreserved identifiers that follow a pattern.
func find(pattern, text string) map[string]bool {
	found := map[string]bool{}
	for _, match := range regexp.MustCompile(pattern+`\b([A-Za-z]\w*|_[a-z]\w*)`).FindAllStringSubmatch(text, -1) {
		found[match[1]] = true
	}
	return found
}

// without takes out string literals, and what a pattern matches.
func without(pattern, text string) string {
	return regexp.MustCompile(`(?m)"(\\.|[^"\\\n])*"|`+pattern).ReplaceAllString(text, " ")
}

func namesOf(t *testing.T, compiler, source string, flags []string) names {
	t.Helper()
	preprocess := func(option string) string {
		text, err := exec.CommandContext(t.Context(), compiler, append([]string{"-E", "-Xcompiler", option, source}, flags...)...).Output()
		if err != nil {
			t.Fatalf("%s: %v", compiler, err)
		}
		return string(text)
	}
	text := preprocess("-dD")
	return names{
		code:    find("", without(`^\s*#.*`, text)),
		macros:  find(`(?m)^#define `, preprocess("-dM")),
		touched: find(`(?m)^#(?:define|undef) `, text),
	}
}

// TestPreludeLeavesNamesFree takes each name that warpcc's prelude has and nvcc's has not, and uses it
// as a program may: for a macro on the command line, and for a global.
func TestPreludeLeavesNamesFree(t *testing.T) {
	t.Parallel()
	nvcc := os.Getenv("WARPCC_NVCC")
	if nvcc == "" {
		t.Skip("WARPCC_NVCC does not name the real nvcc")
	}
	for _, line := range []string{"-arch=sm_75", "-arch=sm_90 -std=c++14", "-arch=sm_100a -std=c++20 -O2 -rdc=true --extended-lambda -use_fast_math"} {
		dir, flags := t.TempDir(), strings.Fields(line)
		source := filepath.Join(dir, "k.cu")
		write := func(text string) {
			if err := os.WriteFile(source, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		write("")
		ours, theirs := namesOf(t, "warpcc", source, flags), namesOf(t, nvcc, source, flags)
		for name := range ours.macros {
			if !theirs.macros[name] && name != "target_clones" { // which acts only before a parenthesis
				t.Errorf("%s: the prelude defines the macro %s", line, name)
			}
		}
		maps.Copy(ours.code, ours.touched)
		for _, header := range depfile.Parse(mustWarpcc(t, dir, append(flags, "-M", source)...)) {
			// A macro's arguments may be expanded on their way to a paste, and then show nowhere.
			if strings.Contains(header, "/resources/") || strings.HasPrefix(filepath.Base(header), "__clang_cuda") {
				maps.Copy(ours.code, find("", without(`//.*|/\*(?s:.*?)\*/|^\s*#\s*(include|pragma|error).*|^\s*#\s*\w+`, string(mustRead(t, header)))))
			}
		}
		free := slices.DeleteFunc(slices.Sorted(maps.Keys(ours.code)), func(name string) bool {
			return theirs.code[name] || theirs.touched[name] || slices.Contains(strings.Fields(keywords), name)
		})
		free = append(free, "sinq", "sinf128") // these are pasted together
		if !slices.Contains(free, "CUDART_PI_F") {
			t.Fatalf("%s: the search found only %q", line, free)
		}
		var defines []string
		var checks, globals strings.Builder
		for _, name := range free {
			defines = append(defines, "-D"+name+"="+marker)
			fmt.Fprintf(&checks, "static_assert(%s == %s, \"\");\n", name, marker)
			fmt.Fprintf(&globals, "float %s; float get_%[1]s() { return %[1]s; }\n", name)
		}
		if preprocessed := mustWarpcc(t, dir, slices.Concat(flags, defines, []string{"-E", source})...); strings.Contains(preprocessed, marker) {
			t.Errorf("%s: -D changes the prelude: %q", line, regexp.MustCompile(`.*`+marker+`.*`).FindAllString(preprocessed, 10))
		}
		write(checks.String() + "__managed__ int m; __device__ int f() { return __ldg(&m); }\n")
		mustWarpcc(t, dir, slices.Concat(flags, defines, []string{"-c", source})...)
		write(globals.String())
		mustWarpcc(t, dir, append(flags, "-c", source)...)
	}
}

// marker is a number that no header has.
const marker = "19283746"

// keywords are those that only warpcc's prelude happens to use.
const keywords = "and break case catch const_cast continue defined register do goto or switch try while xor"
