package tests

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// TestSweep calls every device function that the toolkit's headers declare to nvcc. One source is built
// by nvcc and by warpcc into one program, which compares the two sides' results bit for bit.
func TestSweep(t *testing.T) {
	t.Parallel()
	needLong(t)
	if os.Getenv("WARPCC_NVCC") == "" {
		t.Skip("set WARPCC_NVCC to a real nvcc")
	}
	sources, err := filepath.Abs(filepath.Join("testdata", "sweep"))
	if err != nil {
		t.Fatal(err)
	}
	t.Run("guide", func(t *testing.T) {
		args := []string{"-arch=sm_90", "-w", "--extended-lambda", "-c", filepath.Join(sources, "guide.cu")}
		mustNvcc(t, t.TempDir(), args...)
		mustWarpcc(t, t.TempDir(), args...)
	})
	for name, flags := range map[string][]string{"precise": {"-arch=sm_90"}, "fast": {"-arch=sm_90", "--use_fast_math"}, "blackwell": {"-arch=sm_100a"}} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			realNvcc := func(args ...string) []byte { return mustNvcc(t, dir, slices.Concat(flags, args)...) }
			functions := declaredFunctions(string(realNvcc("-E", "-x", "cu", filepath.Join(sources, "headers.h"))))
			if len(functions) < 1500 {
				t.Fatalf("found only %d functions", len(functions))
			}
			t.Logf("%d functions", len(functions))
			if name != "precise" { // the rest do not depend on these flags
				functions = slices.DeleteFunc(functions, func(f deviceFunction) bool { return !strings.Contains(f.signature(), "float") })
			}
			if err := os.WriteFile(filepath.Join(dir, "calls.cu"), []byte(sweepSource(functions)), 0o666); err != nil {
				t.Fatal(err)
			}
			compile := []string{"-w", "-I", sources, "-c", "calls.cu"}
			realNvcc(append(compile, "-DSIDE=theirs", "-o", "theirs.o")...)
			mustWarpcc(t, dir, slices.Concat(flags, compile, []string{"-DSIDE=ours", "-o", "ours.o"})...)
			if name != "blackwell" {
				program := programPath(t, "sweep-"+name)
				mustWarpcc(t, dir, "-arch=sm_90", filepath.Join(sources, "compare.cu"), "theirs.o", "ours.o", "-o", program)
				runOnGPU(t, program)
			}
		})
	}
}

// mustNvcc runs the real nvcc in dir and returns its standard output.
func mustNvcc(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	command := exec.CommandContext(t.Context(), os.Getenv("WARPCC_NVCC"), args...)
	command.Dir, command.Stderr = dir, t.Output()
	printed, err := command.Output()
	if err != nil {
		t.Fatalf("nvcc %q: %v", args, err)
	}
	return printed
}

type deviceFunction struct {
	result, name string
	parameters   []parameter
	onHost       bool
}

type parameter struct{ typ, name string }

func (f deviceFunction) signature() string {
	var types []string
	for _, p := range f.parameters {
		types = append(types, p.typ)
	}
	return fmt.Sprintf("%s %s(%s)", f.result, f.name, strings.Join(types, ", "))
}

var (
	lineMarker = regexp.MustCompile(`(?m)^#.*$|"(\\.|[^"\\\n])*"|'(\\.|[^'\\\n])+'`)
	specifier  = regexp.MustCompile(`__attribute__ ?\(\((\([^()]*\)|[^()])*\)\)|\b(static|extern|inline|__inline__|constexpr)\b`)
	prototype  = regexp.MustCompile(`^\s*([^()]*[\s*&])(\w+) ?\(([^()]*)\)`)
	named      = regexp.MustCompile(`^(.*[\s*&])(\w+)$`)
	openScope  = regexp.MustCompile(`^(extern|(inline )?namespace ?(\w*).*)$`)
	topComma   = regexp.MustCompile(`(<[^<>]*>|[^,])+`)

	// The runtime's API is a library, and the others are private, retired or take literal operands.
	outOfScope = regexp.MustCompile(`^(operator|new$|delete$|cuda[A-Z]|__cuda|__internal|__nv_(tex|is|cvta|cluster|threadfence)|__assert|printf|` +
		`__prof_trigger|(__)?(all|any|ballot)$|__shfl(_up|_down|_xor)?$|__(f|d|i|u|ll|ill|ull|us|u128|f2|f4)Atomic)|_impl$|long double`)
	// These are only compiled: they stop the kernel, need a setting of their own, or give no steady result.
	unsteady = regexp.MustCompile(`trap|brkpt|clock|__pm|cvta|cluster|Cluster|alloc|free|^mem|memcpy|barrier|nanosleep|nvcuda|^nanf?$|__fns|__isGridConstant|access_property|scalbln`)
)

// declaredFunctions reads the plain functions at namespace scope out of preprocessed text.
func declaredFunctions(text string) (functions []deviceFunction) {
	text = lineMarker.ReplaceAllString(text, "")
	var scopes []string // namespaces; "" for extern "C", and "{" for a class or a body
	seen := map[string]int{}
	for {
		end := strings.IndexAny(text, ";{}")
		if end < 0 {
			return functions
		}
		statement := strings.Join(strings.Fields(text[:end]), " ")
		if f, ok := parseFunction(statement); ok && !slices.Contains(scopes, "{") {
			if path := slices.DeleteFunc(slices.Clone(scopes), func(s string) bool { return s == "" }); len(path) > 0 {
				f.name = strings.Join(path, "::") + "::" + f.name
			}
			if _, known := seen[f.signature()]; !known {
				seen[f.signature()], functions = len(functions), append(functions, f)
			}
		}
		switch opened := openScope.FindStringSubmatch(statement); {
		case text[end] == '}':
			scopes = scopes[:len(scopes)-1]
		case text[end] == '{' && opened != nil:
			scopes = append(scopes, opened[3])
		case text[end] == '{':
			scopes = append(scopes, "{")
		}
		text = text[end+1:]
	}
}

func parseFunction(statement string) (deviceFunction, bool) {
	if !strings.Contains(statement, "((device))") || strings.Contains(statement, "template") || strings.Contains(statement, "operator") {
		return deviceFunction{}, false
	}
	parts := prototype.FindStringSubmatch(specifier.ReplaceAllString(statement, ""))
	if parts == nil || outOfScope.MatchString(parts[2]) || outOfScope.MatchString(parts[3]) {
		return deviceFunction{}, false
	}
	f := deviceFunction{result: strings.TrimSpace(parts[1]), name: parts[2], onHost: strings.Contains(statement, "((host))")}
	for _, text := range topComma.FindAllString(parts[3], -1) {
		text, _, _ = strings.Cut(text, "=")
		p := parameter{typ: strings.TrimSpace(text)}
		if words := named.FindStringSubmatch(p.typ); words != nil && !slices.Contains(strings.Fields("int long short char float double"), words[2]) {
			p = parameter{strings.TrimSpace(words[1]), words[2]}
		}
		if p.typ != "void" && p.typ != "" {
			f.parameters = append(f.parameters, p)
		}
	}
	return f, f.result != ""
}

func (f deviceFunction) call() string {
	var arguments []string
	for i, p := range f.parameters {
		argument := fmt.Sprintf("in.get<%s>(%d)", p.typ, i)
		switch {
		case p.name == "mask":
			argument = "~0u"
		case p.name == "width":
			argument = "16"
		case p.name == "dim", p.name == "n" && regexp.MustCompile(`^[jy]nf?$`).MatchString(f.name):
			argument = "3"
		}
		arguments = append(arguments, argument)
	}
	return fmt.Sprintf("%s(%s)", f.name, strings.Join(arguments, ", "))
}

func sweepSource(functions []deviceFunction) string {
	var kernels, names, launches, host strings.Builder
	count := 0
	for group := range slices.Chunk(functions, 40) {
		var run, compileOnly strings.Builder
		for _, f := range group {
			into, slot := &compileOnly, 0
			if !unsteady.MatchString(f.name) {
				into, slot = &run, count
				count++
				fmt.Fprintf(&names, "%q,\n", f.signature())
			}
			fmt.Fprintf(into, "CALL(%d, (%s), %s);\n", slot, f.call(), f.result)
			if f.onHost {
				fmt.Fprintf(&host, "CALL(0, (%s), %s);\n", f.call(), f.result)
			}
		}
		id := kernels.Len()
		fmt.Fprintf(&kernels, "__global__ void run%d(Inputs in) {\n%s}\n__global__ void compile%d(Inputs in) {\n%s}\n", id, &run, id, &compileOnly)
		fmt.Fprintf(&launches, "run%d<<<1, threads>>>(in);\n", id)
	}
	return fmt.Sprintf("#include \"calls.h\"\nnamespace SIDE {\n%s\nconst char* names[] = {\n%snullptr};\nvoid run(Inputs in) {\n%s}\nvoid linkOnly(Inputs in) {\n%s}\n}\n",
		&kernels, &names, &launches, &host)
}
