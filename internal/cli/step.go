package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/run"
)

func (a *app) stepCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "step list|NUMBER DIRECTORY NVCC-ARGUMENT...",
		Short: "List a compile's steps with their inputs and outputs, or run one",
		Long: `"list" prints the steps of a compile as JSON, each with the files that it reads and writes and the command
that runs it alone. DIRECTORY holds the files that pass between steps.`,
		Example:            "  warpcc step list work -c k.cu\n  warpcc step 2 work -c k.cu",
		DisableFlagParsing: true,
		RunE: func(command *cobra.Command, args []string) error {
			switch {
			case len(args) == 1 && (args[0] == "--help" || args[0] == "-h"):
				return command.Help()
			case len(args) < 3:
				return errors.New("usage: warpcc " + command.Use)
			}
			return a.step(command.Context(), args[0], args[1], args[2:])
		},
	}
}

func (a *app) step(ctx context.Context, which, dir string, args []string) error {
	request, _, err := options.Parse(args, os.Getenv)
	if err != nil {
		return err
	}
	if request.Query != (options.Query{}) {
		return errors.New("this command line only asks a question, so it has no steps")
	}
	request.Driver.DryRun, request.Driver.Keep, request.Driver.KeepDir = false, true, dir
	driver := a.driver()
	driver.Revise = func(_ plan.Setting, whole plan.Plan) (plan.Plan, error) {
		if which == "list" {
			return plan.Plan{}, a.listSteps(request, whole, dir, args)
		}
		number, err := strconv.Atoi(which)
		if err != nil || number < 1 || number > len(whole.Steps) {
			return plan.Plan{}, fmt.Errorf("there is no step %q: this compile has steps 1 to %d", which, len(whole.Steps))
		}
		return plan.Plan{Steps: whole.Steps[number-1 : number]}, os.MkdirAll(dir, 0o777)
	}
	return driver.Compile(ctx, request)
}

func (a *app) listSteps(request options.Request, whole plan.Plan, dir string, args []string) error {
	type listed struct {
		Name    string      `json:"name"`
		Kind    string      `json:"kind"`
		Action  plan.Action `json:"action"`
		Inputs  []string    `json:"inputs"`
		Outputs []string    `json:"outputs"`
		Command []string    `json:"command"`
	}
	var steps []listed
	for i, step := range whole.Steps {
		steps = append(steps, listed{step.Name, step.Kind(), step.Action, stepInputs(request, step), append([]string{}, step.Outputs...), oneStep(i, dir, args)})
	}
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(steps)
}

// stepInputs adds what a step needs when it runs alone: the command line's files, from which it is
// planned again.
func stepInputs(request options.Request, step plan.Step) []string {
	files := append([]string{}, step.Inputs...)
	add := func(file string) {
		if !slices.Contains(files, file) {
			files = append(files, file)
		}
	}
	for _, input := range request.Inputs {
		add(input.Path)
	}
	for _, file := range request.OptionsFiles {
		add(file.Path)
	}
	return files
}

func oneStep(index int, dir string, args []string) []string {
	self, err := os.Executable()
	if err != nil {
		self = "warpcc"
	}
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--dryrun" || arg == "-dryrun" })
	return append([]string{self, "step", strconv.Itoa(index + 1), dir}, args...)
}

// ownStep is a step that is more than one program's run, as --dryrun prints it.
type ownStep struct {
	command []string
	does    plan.Action
}

func (s ownStep) String() string {
	return run.Join(s.command) + " # " + strings.ReplaceAll(s.does.String(), "\n", " ")
}

// replayable makes each line of --dryrun a command that a shell can run to the same effect.
func replayable(args []string, setting plan.Setting, whole plan.Plan) plan.Plan {
	steps := []plan.Step{{Action: run.New("mkdir", []string{"-p", setting.WorkDir})}}
	for i, step := range whole.Steps {
		switch step.Action.(type) {
		case plan.Tool, plan.Execute:
		default:
			step.Action = ownStep{oneStep(i, setting.WorkDir, args), step.Action}
		}
		steps = append(steps, step)
	}
	return plan.Plan{Steps: steps}
}
