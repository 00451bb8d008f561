package tests

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warpcc/internal/toolchain/resource"
	"warpcc/plugin"
)

const passTestDir = "../plugin/test"

// passRun is a line of a file in plugin/test. FileCheck reads opt's messages, and then the module that it prints.
//
//	; RUN: PASSES           is checked by the CHECK lines
//	; RUN(PREFIX): PASSES   by the PREFIX lines
//	; FAIL(PREFIX): PASSES  likewise, and opt must report an error
type passRun struct {
	file, prefix, passes string
	mustFail             bool
}

func passRuns(t *testing.T) (runs []passRun) {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(passTestDir, "*.ll"))
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		lines := regexp.MustCompile(`(?m)^; (RUN|FAIL)(?:\((\w+)\))?: (.+)$`).FindAllStringSubmatch(string(text), -1)
		if len(lines) == 0 {
			t.Errorf("%s has no RUN line", file)
		}
		for _, line := range lines {
			run := passRun{file: filepath.Base(file), prefix: line[2], passes: line[3], mustFail: line[1] == "FAIL"}
			if run.prefix == "" {
				run.prefix = "CHECK"
			}
			runs = append(runs, run)
		}
	}
	return runs
}

// TestPasses runs the plugin's passes alone, on the IR in plugin/test.
func TestPasses(t *testing.T) {
	t.Parallel()
	clang := findToolchain(t).Clang
	opt, fileCheck := needLLVMTool(t, clang.Path, "opt"), needLLVMTool(t, clang.Path, "FileCheck")
	library, err := resource.Plugin(t.Context(), clang, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	library = filepath.Join(filepath.Dir(library), resource.PassesName)
	for _, run := range passRuns(t) {
		t.Run(strings.TrimSuffix(run.file, ".ll")+"/"+run.prefix, func(t *testing.T) {
			t.Parallel()
			var printed, module bytes.Buffer
			optimise := exec.CommandContext(t.Context(), opt, "-load-pass-plugin="+library,
				"-passes="+run.passes, "-verify-each", "-S", run.file)
			optimise.Dir, optimise.Stdout, optimise.Stderr = passTestDir, &module, &printed
			wantStatus := 0
			if run.mustFail {
				wantStatus = 1
			}
			if err := optimise.Run(); optimise.ProcessState.ExitCode() != wantStatus {
				t.Fatalf("%s: want status %d, got %v\n%s", optimise, wantStatus, err, &printed)
			}
			check := exec.CommandContext(t.Context(), fileCheck, "--check-prefix="+run.prefix, run.file)
			check.Dir, check.Stdin = passTestDir, io.MultiReader(&printed, &module)
			if said, err := check.CombinedOutput(); err != nil {
				t.Errorf("%s: %v\n%s", optimise, err, said)
			}
		})
	}
}

func TestEveryPassHasATest(t *testing.T) {
	t.Parallel()
	order, err := fs.ReadFile(plugin.Sources(), "pipeline/order.h")
	if err != nil {
		t.Fatal(err)
	}
	var tested []string
	for _, run := range passRuns(t) {
		tested = append(tested, regexp.MustCompile(`warpcc-[\w-]+`).FindAllString(run.passes, -1)...)
	}
	// The rows of LLVM's own passes name no function.
	rows := regexp.MustCompile(`"([\w-]+)",\s*\w+::\w+`).FindAllSubmatch(order, -1)
	if len(rows) == 0 {
		t.Fatal("found no pass in order.h")
	}
	for _, row := range rows {
		if name := "warpcc-" + string(row[1]); !slices.Contains(tested, name) {
			t.Errorf("no file in plugin/test runs %s", name)
		}
	}
}

func needLLVMTool(t *testing.T, clang, name string) string {
	t.Helper()
	bin := filepath.Dir(clang)
	for _, dir := range []string{bin, filepath.Join(bin, "..", "libexec", "llvm")} {
		if path, err := exec.LookPath(filepath.Join(dir, name)); err == nil {
			return path
		}
	}
	t.Skipf("this needs LLVM's %s beside %s", name, clang)
	return ""
}
