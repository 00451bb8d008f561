package toolchain

import (
	"context"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// NotFoundError says that no place of the search holds a usable tool.
type NotFoundError struct {
	Wanted   string
	Variable string
	Rejected []error // what was there, and why it would not do
}

func (e *NotFoundError) Error() string {
	var text strings.Builder
	fmt.Fprintf(&text, "cannot find %s; run \"warpcc setup\" to install it, or set %s", e.Wanted, e.Variable)
	for _, reason := range e.Rejected {
		fmt.Fprintf(&text, "\n  passed over: %v", reason)
	}
	return text.String()
}

// binDirs yields the directories that may hold a tool, in the order of the search: what
// setup installed, what the variables name, PATH, and the usual places of the system.
func binDirs(variables []string, usual func() []string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var dirs []string
		for _, installed := range Installed() {
			dirs = append(dirs, filepath.Join(installed.Prefix, "bin"))
		}
		for _, variable := range variables {
			if prefix := os.Getenv(variable); prefix != "" {
				dirs = append(dirs, filepath.Join(absolute(prefix), "bin"))
			}
		}
		for _, dir := range slices.Concat(dirs, pathDirs()) {
			if !yield(dir) {
				return
			}
		}
		slices.Values(usual())(yield)
	}
}

// search gives the first usable program. It inspects each once, however many links lead to it.
func search[T any](ctx context.Context, dirs iter.Seq[string], names []string, missing *NotFoundError,
	inspect func(program string) (T, error),
) (T, error) {
	var (
		none T
		seen []string
	)
	for dir := range dirs {
		for _, name := range names {
			program := filepath.Join(dir, name)
			if !isProgram(program) {
				continue
			}
			target := resolve(program)
			if slices.Contains(seen, target) {
				continue
			}
			seen = append(seen, target)
			found, err := inspect(program)
			switch {
			case err == nil:
				return found, nil
			case ctx.Err() != nil:
				return none, ctx.Err()
			}
			missing.Rejected = append(missing.Rejected, err)
		}
	}
	return none, missing
}

// badOverride explains a variable that names something unusable. The search never goes on past it.
func badOverride(variable string, cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("%s=%s: %w; correct the variable, or unset it and run \"warpcc setup\"", variable, os.Getenv(variable), cause)
}
