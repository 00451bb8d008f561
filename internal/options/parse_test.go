package options

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"warpcc/internal/target"
)

func noVariables(string) string { return "" }

// arguments cuts a test's command line at spaces; · stands for a space inside an argument.
func arguments(line string) []string {
	args := strings.Split(line, " ")
	for i := range args {
		args[i] = strings.ReplaceAll(args[i], "·", " ")
	}
	return args
}

func mustParse(t *testing.T, line string) Request {
	t.Helper()
	request, _, err := Parse(arguments(line), noVariables)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return request
}

func strs(values ...string) []string { return values }

func TestDefaults(t *testing.T) {
	want := Request{
		Inputs: []Input{{"a.cu", KindCUDA}},
		Device: Device{PreciseDivision: true, PreciseSqrt: true, FuseMultiplyAdd: true},
	}
	if diff := cmp.Diff(want, mustParse(t, " a.cu ")); diff != "" {
		t.Error(diff)
	}
}

func TestParse(t *testing.T) {
	for line, change := range map[string]func(r *Request){
		`-Ia,b -I c -I=d --include-path "e,f" -Ig\,h -Ii\j -I,`: func(r *Request) {
			r.Preprocessor.IncludeDirs = strs("a", "b", "c", "d", "e,f", "g,h", `i\j`)
		},
		`-DA=1,B=f(1\,2) -DC="x,y" -DD=\"z\" -DE='·'`: func(r *Request) {
			r.Preprocessor.Macros = strs("-DA=1", "-DB=f(1,2)", `-DC="x,y"`, `-DD="z"`, "-DE=' '")
		},
		`-UA,B -DA=2 -DC -U C`: func(r *Request) {
			r.Preprocessor.Macros = strs("-UA", "-UB", "-DA=2", "-DC", "-UC")
		},
		`--compiler-options '-fPIC' -Xcompiler ,"-g","-Wall" -Xcompiler=-Wl\,-z,'-DA=b·c'·$(id) -Xcompiler -stdlib=libc++`: func(r *Request) {
			r.Host.Flags, r.Host.Stdlib = strs("-fPIC", "-g", "-Wall", "-Wl,-z", "-DA=b c", "$(id)"), Libcxx
		},
		"-fPIC -forward-unknown-to-host-compiler -Wl,-z,now -march=native": func(r *Request) {
			r.Host.Flags = strs("-fPIC", "-Wl,-z,now", "-march=native")
		},
		"-Xlinker -rpath,$ORIGIN -forward-unknown-to-host-linker --as-needed": func(r *Request) {
			r.Link.Flags = strs("-Xlinker", "-rpath", "-Xlinker", "$ORIGIN", "-Xlinker", "--as-needed")
		},
		`-gencode arch=compute_80,code="sm_80,sm_86" --generate-code=code=[compute_90,lto_90],arch=compute_90`: func(r *Request) {
			r.Device.Selection.Gencodes = []target.Gencode{
				{Arch: "compute_80", Codes: strs("sm_80", "sm_86")}, {Arch: "compute_90", Codes: strs("compute_90", "lto_90")},
			}
			r.Link.DeviceLTO, r.Device.Relocatable = true, true
		},
		"-ftz=false -use_fast_math": func(r *Request) {
			r.Device.FastMath, r.Device.PreciseDivision, r.Device.PreciseSqrt = true, false, false
		},
		`-Xcudafe --diag_suppress=177,550 -Xcudafe --diag_error·a_tag -Xcudafe=--diag_warning=1\,2 -Xcudafe --display_error_number`: func(r *Request) {
			r.Warnings = Warnings{Suppress: strs("177", "550"), Error: strs("a_tag"), Warn: strs("1", "2")}
		},
		"-Werror all-warnings,reorder": func(r *Request) { r.Warnings = Warnings{AreErrors: true, ErrorKinds: strs("reorder")} },
		"-lib -ldl -O9 -t4": func(r *Request) {
			r.Mode, r.Link.Libraries, r.Host.Optimize, r.Driver.Threads = ModeArchive, strs("dl"), "3", 4
		},
		"-e k1 -e k2 -Xptxas -v -no-compress": func(r *Request) {
			r.Device.PtxasFlags, r.Device.FatbinaryFlags = strs("-v", "-e=k1,k2"), strs("-compress=false")
		},
		"-c -E":              func(r *Request) { r.Mode = ModePreprocess },
		"-run -c":            func(r *Request) { r.Mode = ModeCompile },
		"-dc -ptx":           func(r *Request) { r.Mode, r.Device.Relocatable = ModePTX, true },
		"-cubin -dlink":      func(r *Request) { r.Mode, r.Device.Relocatable = ModeDeviceLinkCubin, true },
		"-MMD -M":            func(r *Request) { r.Mode, r.Dependencies.SkipSystem = ModeDependencies, true },
		"-run -run-args a,b": func(r *Request) { r.Driver.Run, r.Driver.RunArgs = true, strs("a", "b") },
		"b.txt c.o d.so.1.2 -x c++": func(r *Request) {
			r.Inputs = []Input{{"a.cu", KindCXX}, {"b.txt", KindCXX}, {"c.o", KindObject}, {"d.so.1.2", KindSharedLibrary}}
		},
		"-x cl -S -arch=gfx90a -cl-std=CL3.0": func(r *Request) {
			r.Mode, r.Inputs[0].Kind, r.OpenCL = ModeAssembly, KindOpenCL, OpenCL{GPU: "gfx90a", Flags: strs("-cl-std=CL3.0")}
		},
	} {
		want := mustParse(t, "a.cu")
		change(&want)
		if diff := cmp.Diff(want, mustParse(t, "a.cu "+line)); diff != "" {
			t.Errorf("%s:\n%s", line, diff)
		}
	}
	if kind := mustParse(t, "-run ./prog").Inputs[0].Kind; kind != KindProgram {
		t.Errorf("the input of -run has kind %d", kind)
	}
	if !mustParse(t, "--version").Query.Version {
		t.Error("--version is not a query")
	}
}

func expectError(t *testing.T, line, want string) {
	t.Helper()
	if _, _, err := Parse(arguments(line), noVariables); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%s: error %v, want %q", line, err, want)
	}
}

func TestErrors(t *testing.T) {
	for line, want := range map[string]string{
		"-c":                              "no input files",
		"--arch=sm_90":                    `unknown option "--arch=sm_90"; did you mean -arch?`,
		"--use-fast-math":                 "did you mean --use_fast_math?",
		"-fPIC":                           "-Xcompiler",
		"-Wall":                           "-Xcompiler",
		"-isystem/x":                      "put a space or = after -isystem",
		"-forward-unknown-opts -Os":       `"s" is not a number`,
		"-std=gnu++17":                    "is not one of",
		"-c=1":                            "takes no value",
		"a.cu -o":                         "needs a value",
		`-DA="x`:                          "quote is not closed",
		"a.cu -gencode arch=compute_80":   "not of the form",
		"a.txt":                           "cannot tell what",
		"@args":                           "--options-file",
		"a.cu b.cu -c -o x":               "-o names one file",
		"a.cu -MD -E":                     "cannot be used with -E",
		"a.cu -MF x":                      "-MF needs",
		"a.cu -lib -run":                  "conflicts",
		"a.cu -dc -rdc=false":             "conflicts",
		"a.cu -S":                         "for OpenCL C",
		"a.cu -optf no-such-options-file": `options file "no-such-options-file"`,
	} {
		expectError(t, line, want)
	}
}

func TestVariablesAndWarnings(t *testing.T) {
	variables := map[string]string{
		"NVCC_PREPEND_FLAGS": `-O1 -I"a b"`, "NVCC_APPEND_FLAGS": `-O3 -DA="x y"`, "NVCC_CCBIN": "g++-12", "ROOT": "/r",
	}
	r, warnings, err := Parse(arguments("a.cu -Ic -O1 -Xcompiler -B$ROOT -Xcicc -O3,-odd"), func(name string) string { return variables[name] })
	if err != nil {
		t.Fatal(err)
	}
	got := [][]string{r.Preprocessor.IncludeDirs, r.Preprocessor.Macros, r.Host.Flags, {r.Host.Optimize, r.Host.Compiler}, warnings}
	want := [][]string{{"a b", "c"}, {`-DA="x y"`}, {"-B$ROOT"}, {"3", "g++-12"}, {
		"option -Xcompiler: $ROOT is passed on as written, where nvcc would expand it",
		`option -O is given as "1" and as "3"; the last one is used`,
		`-Xcicc "-odd" is skipped: warpcc compiles with Clang, and does not run that tool`,
	}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestOptionsFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"outer": "\uFEFF-I\"é b\"\r\n-optf inner\r\n\"a b.cu\"\r\n", "inner": `-Ic\ d -Ie\,f`,
		"ping": "-optf pong", "pong": "-optf ./ping", "quote": `"a`, "utf16": "-\x00c\x00",
		"large": strings.Repeat(" ", maxFileBytes+1), "many": strings.Repeat("-optf inner ", maxFiles),
	}
	for depth := range maxFileDepth + 1 {
		files[fmt.Sprint("deep", depth)] = fmt.Sprint("-optf deep", depth+1)
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	r := mustParse(t, "--options-file outer,inner")
	if diff := cmp.Diff(strs("é b", "c d", "e,f", "c d", "e,f", "a b.cu"), append(r.Preprocessor.IncludeDirs, r.Inputs[0].Path)); diff != "" {
		t.Error(diff)
	}
	for name, want := range map[string]string{
		"ping": `options file "./ping": it includes itself`, "quote": "quote is not closed", "utf16": "not UTF-8",
		"large": "more than 16 MiB", "many": "more than 1024", "deep0": "more than 16 deep",
	} {
		expectError(t, "-optf "+name, want)
	}
}

func BenchmarkParse(b *testing.B) {
	args := arguments("-forward-unknown-to-host-compiler -DA=1 -Ia -Ib -isystem c -O3 -std=c++17 " +
		"--generate-code=arch=compute_90,code=[compute_90,sm_90] -Xcompiler=-fPIC -MD -MT a.o -MF a.o.d -x cu -c a.cu -o a.o")
	for b.Loop() {
		if _, _, err := Parse(args, noVariables); err != nil {
			b.Fatal(err)
		}
	}
}
