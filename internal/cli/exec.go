package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"github.com/spf13/cobra"
)

func (a *app) execCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "exec [--] COMMAND [ARGUMENT...]",
		Short:   "Run a build with warpcc as its nvcc",
		Long:    `Run a command in the environment that "warpcc env" prints.`,
		Example: "  warpcc exec -- make\n  warpcc exec -- pip install .",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("exec needs a command, as in: warpcc exec -- make")
			}
			variables, err := a.buildEnvironment(command)
			if err != nil {
				return err
			}
			for _, variable := range variables {
				if err := os.Setenv(variable.Name, variable.Value); err != nil {
					return err
				}
			}
			return become(args)
		},
	}
	command.Flags().SetInterspersed(false) // the flags after the command are its own
	return command
}

// become replaces warpcc with a command, which so keeps its signals, terminal and exit status.
func become(args []string) error {
	program, err := exec.LookPath(args[0])
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", args[0], errors.Unwrap(err))
	}
	err = syscall.Exec(program, args, os.Environ())
	if errors.Is(err, syscall.ENOEXEC) { // a script without "#!", which shells and env run with sh
		err = syscall.Exec("/bin/sh", append([]string{"sh", program}, args[1:]...), os.Environ())
	}
	return fmt.Errorf("cannot run %s: %w", args[0], err)
}
