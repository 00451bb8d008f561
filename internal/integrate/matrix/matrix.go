// Package matrix checks that a toolchain's C++ libraries work in CUDA sources.
package matrix

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"warpcc/internal/sys/run"
)

// Outcome is how far a check got.
type Outcome string

// The outcomes. Only the last is a fault.
const (
	Compiled Outcome = "compiled"
	Linked   Outcome = "linked" // there is no GPU to run it on
	Ran      Outcome = "ran"
	Failed   Outcome = "FAILED"
)

// Result is what became of one check.
type Result struct {
	Check    string  `json:"check"`
	Outcome  Outcome `json:"outcome"`
	Seconds  float64 `json:"seconds"`
	Messages string  `json:"messages,omitempty"` // of a failure
}

// Library is a C++ library to check.
type Library struct {
	Flags   []string // choose it
	CanLink bool
}

// Runner carries out checks.
type Runner struct {
	// Compile takes warpcc's command line and returns all that it printed.
	Compile  func(ctx context.Context, args []string) (string, error)
	Dir      string // for sources and programs
	HasGPU   bool
	Jobs     int
	Progress func(Result) // may be called by several goroutines at once
}

const identitySource = `#include <cstdlib>
#if defined(_LIBCPP_VERSION)
warpcc_library libcxx _LIBCPP_VERSION
#elif defined(_MSVC_STL_UPDATE)
warpcc_library msvc _MSVC_STL_UPDATE
#else
warpcc_library libstdcxx _GLIBCXX_RELEASE
#endif
`

// Identify names a library and its release, as its own headers give them.
func (r Runner) Identify(ctx context.Context, library Library) (string, error) {
	source := filepath.Join(r.Dir, "identity.cpp")
	if err := os.WriteFile(source, []byte(identitySource), 0o666); err != nil {
		return "", err
	}
	printed, err := r.Compile(ctx, slices.Concat(library.Flags, []string{"-E", "-Xcompiler", "-P", source}))
	match := regexp.MustCompile(`warpcc_library\s+(\w+)\s+(\d+)`).FindStringSubmatch(printed)
	if err != nil || match == nil {
		return "", fmt.Errorf("cannot read the C++ library's version: %s", firstErrors(printed, err))
	}
	switch release, _ := strconv.Atoi(match[2]); match[1] {
	case "libcxx":
		return fmt.Sprintf("libc++ %d", release/10000), nil
	case "msvc":
		return fmt.Sprintf("MSVC STL %d-%02d", release/100, release%100), nil
	default:
		return fmt.Sprintf("libstdc++ %d", release), nil
	}
}

// Run gives a result for each check, in order. A check that fails is no error.
func (r Runner) Run(ctx context.Context, library Library, checks []Check) ([]Result, error) {
	results, jobs := make([]Result, len(checks)), make([]run.Job, len(checks))
	for i, check := range checks {
		jobs[i].Do = func(ctx context.Context) error {
			start := time.Now()
			outcome, messages := r.check(ctx, library, check, filepath.Join(r.Dir, "check"+strconv.Itoa(i)))
			if ctx.Err() != nil {
				return ctx.Err()
			}
			results[i] = Result{check.Name, outcome, time.Since(start).Round(time.Second / 10).Seconds(), messages}
			r.Progress(results[i])
			return nil
		}
	}
	return results, run.Pool{Limit: r.Jobs}.Run(ctx, jobs)
}

func (r Runner) check(ctx context.Context, library Library, check Check, output string) (Outcome, string) {
	source := output + ".cu"
	if err := os.WriteFile(source, []byte(check.Source), 0o666); err != nil {
		return Failed, err.Error()
	}
	args := slices.Concat(check.Flags, library.Flags, []string{source, "-o", output})
	if !check.IsSmall {
		args = append(args, "--no-cache")
	}
	link := check.IsProgram && library.CanLink
	if !link {
		args = append(args, "-c")
	}
	switch printed, err := r.Compile(ctx, args); {
	case err != nil:
		return Failed, firstErrors(printed, err)
	case !link:
		return Compiled, ""
	case !r.HasGPU:
		return Linked, ""
	}
	if printed, err := run.New(output).Capture(ctx); err != nil {
		return Failed, firstErrors(string(printed.Stdout)+string(printed.Stderr), err)
	}
	return Ran, ""
}

const shownErrors = 5

// firstErrors picks the lines that say what is wrong out of pages of template notes.
func firstErrors(printed string, err error) string {
	lines := regexp.MustCompile(`(?m)^.*\b(error|fatal) *:.*$`).FindAllString(printed, shownErrors)
	return cmp.Or(strings.Join(lines, "\n"), cmp.Or(err, errors.New("the output is not as expected")).Error())
}
