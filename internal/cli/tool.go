package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"warpcc/internal/driver"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

func (a *app) toolCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "tool PROGRAM [ARGUMENT...]",
		Short:   "Run a program of the toolchain, such as cuobjdump or clangd",
		Example: "  warpcc tool cuobjdump --dump-sass a.out",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			ctx := command.Context()
			tools, err := toolchain.Find(ctx, a.cache, toolchain.Wish{})
			if err != nil {
				return err
			}
			program, err := tools.Program(args[0])
			if err != nil {
				return err
			}
			tool := run.New(program, args[1:])
			tool.Env = []string{"NVDISASM_PATH=" + tools.CUDA.BinDir()} // cuobjdump looks for it only there and on PATH
			err = tool.Attach(ctx, a.stdout, a.stderr)
			if exit, ok := errors.AsType[*run.ExitError](err); ok && exit.Signal == "" {
				return driver.ProgramStatus(exit.Status)
			}
			return err
		},
	}
	command.Flags().SetInterspersed(false) // the options after PROGRAM are its own
	return command
}
