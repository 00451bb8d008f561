package devicelib

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
	"warpcc/internal/target"
	"warpcc/internal/toolchain/resource"
)

// override is a user's file.
type override struct {
	file string
	Compiled
}

func (o override) definesAny() bool { return len(exportedFunctions(o.Text)) > 0 }

// readOverrides compiles the users' files on every call, so that no edit to a header can be missed.
func (b builder) readOverrides(ctx context.Context) ([]override, error) {
	if len(b.Overrides) == 0 {
		return nil, nil
	}
	scratch, err := os.MkdirTemp("", "warpcc-overrides-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()

	var overrides []override
	for _, file := range b.Overrides {
		if slices.ContainsFunc(overrides, func(o override) bool { return filepath.Clean(o.file) == filepath.Clean(file) }) {
			continue
		}
		read, err := b.readOverride(ctx, file, scratch)
		read.Text = inlinable(read.Text)
		overrides = append(overrides, override{file, read})
		if err != nil {
			return overrides, fmt.Errorf("--device-lib=%s: %w", file, err)
		}
	}
	return overrides, nil
}

func (b builder) readOverride(ctx context.Context, file, scratch string) (Compiled, error) {
	if _, err := os.Stat(file); err != nil {
		return Compiled{}, errors.Unwrap(err)
	}
	switch filepath.Ext(file) {
	case ".bc":
		return b.readBitcode(ctx, file, scratch)
	case ".ll":
		return b.readAssembly(ctx, file)
	case ".cl", ".c", ".cpp", ".cc", ".cxx", ".cu":
		return b.readSource(ctx, file, scratch)
	default:
		return Compiled{}, errors.New("expected a source (.cl, .c, .cpp, .cc, .cxx, .cu) or LLVM IR (.bc, .ll)")
	}
}

func (b builder) readSource(ctx context.Context, file, scratch string) (Compiled, error) {
	headers, err := resource.Unpack(ctx, sourcesKind, b.tree)
	if err != nil {
		return Compiled{}, err
	}
	if filepath.Ext(file) == ".cu" {
		if b.CompileCUDA == nil {
			return Compiled{}, errors.New("a CUDA source can override functions only for a CUDA compile; use C, C++ or OpenCL C")
		}
		return b.CompileCUDA(ctx, file, headers)
	}
	// Unoptimised, the file's calls to its own overrides stay as they are written.
	list := filepath.Join(scratch, "headers")
	printed, err := b.compiler().compile(file, headers).With(b.OverrideFlags...).
		With("-fconvergent-functions", "-fcolor-diagnostics", "-S", "-o", "-", "-Xclang", "-disable-llvm-passes").
		With("-Xclang", "-header-include-file", "-Xclang", list, "-Xclang", "-sys-header-deps").Capture(ctx)
	compiled := Compiled{Text: string(printed.Stdout), Messages: diag.Parse(string(printed.Stderr))}
	if err == nil {
		compiled.Headers, err = includedFiles(list)
	}
	return compiled, err
}

// includedFiles reads and removes what -header-include-file wrote, to which Clang only appends.
func includedFiles(list string) ([]string, error) {
	text, err := os.ReadFile(list)
	if err != nil {
		return nil, err
	}
	unescape := strings.NewReplacer(`\\`, `\`, `\"`, `"`)
	var files []string
	for line := range strings.Lines(string(text)) {
		files = append(files, unescape.Replace(strings.TrimRight(line, "\r\n")))
	}
	return files, os.Remove(list)
}

// readBitcode links the file into an empty module. Clang would replace the triple of a direct
// input without saying what it was, whereas its linker names one that differs.
func (b builder) readBitcode(ctx context.Context, file, scratch string) (Compiled, error) {
	empty := filepath.Join(scratch, "empty.ll")
	if err := os.WriteFile(empty, []byte(`source_filename = "override"`+"\n"), 0o666); err != nil {
		return Compiled{}, err
	}
	output, err := capture(ctx, b.compiler().merge([]string{empty, file}).With("-S", "-o", "-"))
	if err != nil {
		return Compiled{}, err
	}
	_, text, _ := strings.Cut(string(output.Stdout), "\n") // the first line is a comment that names the scratch file
	return Compiled{Text: text}, b.checkTriple(`different target triples: .* is '([^']*)' whereas`, output.Stderr)
}

func (b builder) readAssembly(ctx context.Context, file string) (Compiled, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return Compiled{}, err
	}
	if err := b.checkTriple(`(?m)^\s*target\s+triple\s*=\s*"([^"]*)"`, text); err != nil {
		return Compiled{}, err
	}
	output, err := capture(ctx, b.compiler().convert(file).With("-S", "-o", "-"))
	return Compiled{Text: string(output.Stdout)}, err
}

// checkTriple refuses the triple that a pattern finds in a text, if it is another target's.
func (b builder) checkTriple(pattern string, text []byte) error {
	match := regexp.MustCompile(pattern).FindSubmatch(text)
	if match == nil {
		return nil
	}
	if triple, err := target.ParseDeviceTriple(string(match[1])); err != nil || triple != b.Triple {
		return fmt.Errorf("it was compiled for '%s', which cannot be mixed with %s", match[1], b.Triple)
	}
	return nil
}

// inlinable drops the attributes by which -O0 and -ffreestanding keep a function from being inlined.
func inlinable(module string) string {
	var result strings.Builder
	for line := range strings.Lines(module) {
		if strings.HasPrefix(line, "attributes #") {
			if strings.Contains(line, " optnone ") {
				line = strings.NewReplacer(" optnone", "", " noinline", "").Replace(line)
			}
			line = strings.Replace(line, ` "no-builtins"`, "", 1)
			line = strings.Replace(line, "{ }", "{ nounwind }", 1) // a group cannot be empty
		}
		result.WriteString(line)
	}
	return result.String()
}
