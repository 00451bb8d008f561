package tests

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"warpcc/device"
	"warpcc/internal/integrate/matrix"
)

// TestMatrixHeaders is the header half of "doctor --matrix".
func TestMatrixHeaders(t *testing.T) {
	t.Parallel()
	forEachLibrary(t, func(t *testing.T, library string) {
		printed, err := exec.CommandContext(t.Context(), "warpcc", "doctor", "--matrix", "--json", "--only", "^headers", "--", "--stdlib="+library).Output()
		var report matrix.Report
		if json.Unmarshal(printed, &report) != nil || err != nil || len(report.Libraries) != 1 {
			t.Fatalf("%v\n%s", err, printed)
		}
		column := report.Libraries[0]
		if !strings.HasPrefix(column.Library, library+" ") || len(column.Results) != 6 ||
			slices.ContainsFunc(column.Results, func(result matrix.Result) bool { return result.Outcome != matrix.Compiled }) {
			t.Errorf("want six dialects compiled with %s:\n%s", library, printed)
		}
	})
}

// TestMatrixPrograms is the other half, built here so that the programs can be taken to a GPU.
func TestMatrixPrograms(t *testing.T) {
	t.Parallel()
	forEachLibrary(t, func(t *testing.T, library string) {
		for _, check := range matrix.Checks(false) {
			if !check.IsProgram {
				continue
			}
			name := strings.ReplaceAll(check.Name, " ", "_")
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				if strings.HasPrefix(name, "thrust") {
					needLong(t)
				}
				dir, program := t.TempDir(), programPath(t, library+"-"+name)
				if err := os.WriteFile(filepath.Join(dir, "check.cu"), []byte(check.Source), 0o666); err != nil {
					t.Fatal(err)
				}
				mustWarpcc(t, dir, withDefaultGPU(slices.Concat(check.Flags, []string{"--stdlib=" + library, "--no-cache", "check.cu", "-o", program}))...)
				runOnGPU(t, program)
			})
		}
	})
}

func forEachLibrary(t *testing.T, test func(t *testing.T, library string)) {
	t.Helper()
	for _, library := range []string{"libstdc++", "libc++"} {
		t.Run(library, func(t *testing.T) {
			t.Parallel()
			if library == "libc++" {
				needLong(t)
			}
			test(t, library)
		})
	}
}

// TestHeadersAvoidWindowsMacros holds where the MSVC tests skip: sal.h defines these names away.
func TestHeadersAvoidWindowsMacros(t *testing.T) {
	t.Parallel()
	macro := regexp.MustCompile(`\b__(in|out|inout)\b`)
	err := fs.WalkDir(device.Files(), "include", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(device.Files(), path)
		if name := macro.Find(text); name != nil {
			t.Errorf("device/%s uses the name %s, which is a macro on Windows", path, name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
