package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"warpcc/internal/report/inspect"
)

func (a *app) inspectCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "inspect FILE...",
		Short: "Show the GPU architectures and kernels in an object, library or program",
		Long: "Show the GPU architectures in an object, library, program, fatbin or cubin, whichever compiler made it,\n" +
			"and each kernel's registers and its bytes of spills, stack and static shared memory.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			separator := ""
			for _, path := range paths {
				report, err := inspect.Report(path)
				if err != nil {
					return err
				}
				if _, err := fmt.Fprint(a.stdout, separator, report); err != nil {
					return err
				}
				separator = "\n"
			}
			return nil
		},
	}
}
