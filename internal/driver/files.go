package driver

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/output"
)

// checkFiles finds what would otherwise fail late, or once in each pass, or destroy a file of the user's.
func checkFiles(request options.Request, setting plan.Setting, steps plan.Plan) error {
	for _, input := range request.Inputs {
		info, err := os.Stat(input.Path)
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", input.Path, errors.Unwrap(err))
		}
		if info.IsDir() {
			return fmt.Errorf("cannot read %s: it is a directory", input.Path)
		}
	}
	if err := checkOutputs(request, setting, steps); err != nil {
		return err
	}
	return checkLinkedFiles(request, setting)
}

// clean removes the files that the plan would write.
func clean(request options.Request, setting plan.Setting, steps plan.Plan) error {
	guard := guardOf(request, setting)
	for _, result := range outputsOf(request, steps) {
		if info, err := os.Lstat(result.path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if err := guard.Check(result.path, result.kind); err != nil {
			return err
		}
		output.Discard(result.path)
	}
	return nil
}

func checkOutputs(request options.Request, setting plan.Setting, steps plan.Plan) error {
	guard, results := guardOf(request, setting), outputsOf(request, steps)
	if table := request.Driver.TimeTable; table != "" && table != "-" {
		results = append(results, outputFile{table, output.Report, "-time"})
	}
	for _, result := range results {
		if err := guard.Check(result.path, result.kind); err != nil {
			return err
		}
		if result.kind != output.Report {
			continue
		}
		clash := func(other outputFile) bool {
			return other.role != result.role && output.SameFile(result.path, other.path)
		}
		if at := slices.IndexFunc(results, clash); at >= 0 {
			return fmt.Errorf("cannot write %s: it is the file both of %s and of %s", result.path, results[at].role, result.role)
		}
	}
	return nil
}

func guardOf(request options.Request, setting plan.Setting) output.Guard {
	read := slices.Concat(request.Preprocessor.PreIncludes, request.Device.Libraries, setting.Overrides.Inputs)
	for _, input := range request.Inputs {
		read = append(read, input.Path)
	}
	for _, file := range request.OptionsFiles {
		read = append(read, file.Path)
	}
	return output.NewGuard(read...)
}

type outputFile struct {
	path string
	kind output.Kind
	role string
}

func outputsOf(request options.Request, steps plan.Plan) (results []outputFile) {
	lacksMarkers := request.Mode == options.ModePreprocess &&
		slices.ContainsFunc(request.Host.Flags, func(flag string) bool { return flag == "-P" || flag == "-dM" })
	for _, step := range steps.Steps {
		kind, role := output.Product, "the compiled code"
		if _, isRule := step.Action.(plan.MergeRules); isRule {
			kind, role = output.Report, "the make rule"
		} else if lacksMarkers {
			kind = output.Source
		}
		for _, path := range step.Outputs {
			results = append(results, outputFile{path, kind, role})
		}
	}
	if trace := request.Driver.TimeTrace; trace != "" {
		results = append(results, outputFile{trace, output.Report, "--time-trace"})
	}
	return results
}
