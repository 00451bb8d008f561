package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"warpcc/internal/compile/devicelib"
	"warpcc/internal/options"
	"warpcc/internal/target"
)

// libraryChoice holds the flags that say which device library is meant.
type libraryChoice struct {
	triple, gpu                     string
	overrides, defines, includeDirs []string
}

func (a *app) runtimeCommand() *cobra.Command {
	var choice libraryChoice
	command := &cobra.Command{
		Use:   "runtime",
		Short: "Build the device library, or list its functions",
		Args:  cobra.NoArgs,
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	flags := command.PersistentFlags()
	flags.StringVar(&choice.triple, "device-triple", "", fmt.Sprintf("the target, one of %v; by default the first, or that of --arch", target.DeviceTriples()))
	flags.StringSliceVar(&choice.overrides, "device-lib", nil, "a source or bitcode `file` whose functions replace the library's")
	flags.StringVar(&choice.gpu, "arch", "", "the `GPU` that those sources are compiled for")
	flags.StringArrayVarP(&choice.defines, "define-macro", "D", nil, "a `macro` for those sources")
	flags.StringArrayVarP(&choice.includeDirs, "include-path", "I", nil, "a `directory` of headers for those sources")
	command.AddCommand(a.runtimeBuildCommand(&choice), a.runtimeListCommand(&choice))
	return command
}

func (a *app) runtimeBuildCommand(choice *libraryChoice) *cobra.Command {
	var dir string
	command := &cobra.Command{
		Use:   "build",
		Short: "Build the library for a target, and print the path of its bitcode",
		Long: "Build the library for a target, which otherwise happens on first use, and print the path of its bitcode.\n" +
			"Clang links it with: -Xclang -mlink-builtin-bitcode -Xclang PATH",
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			library, triple, err := a.buildLibrary(command.Context(), *choice)
			path := library.Path
			if err == nil && dir != "" {
				path, err = library.Install(dir, triple)
			}
			if err == nil {
				_, err = fmt.Fprintln(a.stdout, path)
			}
			return err
		},
	}
	command.Flags().StringVarP(&dir, "output", "o", "", "a resource `directory`, which gets a copy under lib/TRIPLE")
	return command
}

func (a *app) runtimeListCommand(choice *libraryChoice) *cobra.Command {
	var all bool
	command := &cobra.Command{
		Use:   "list",
		Short: "Show which layer supplies each function and type",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			library, _, err := a.buildLibrary(command.Context(), *choice)
			if err != nil {
				return err
			}
			return a.listSymbols(slices.DeleteFunc(library.Symbols, func(symbol devicelib.Symbol) bool {
				return !all && symbol.Layer != devicelib.UserLayer && !strings.HasPrefix(symbol.Name, devicelib.InternalPrefix)
			}))
		},
	}
	command.Flags().BoolVar(&all, "all", false, "also list the names that OpenCL C and CUDA call them by")
	return command
}

func (a *app) buildLibrary(ctx context.Context, choice libraryChoice) (devicelib.Library, target.DeviceTriple, error) {
	triple, err := target.ChooseDeviceTriple(choice.triple, choice.gpu)
	if err != nil {
		return devicelib.Library{}, "", err
	}
	// The options of a plain compile, so that the overrides come out as they would there.
	request, _, err := options.Parse([]string{"library.cl"}, func(string) string { return "" })
	if err != nil {
		return devicelib.Library{}, "", err
	}
	request.OpenCL.GPU, request.Device.Libraries = choice.gpu, choice.overrides
	request.Preprocessor.IncludeDirs = choice.includeDirs
	for _, macro := range choice.defines {
		request.Preprocessor.Macros = append(request.Preprocessor.Macros, "-D"+macro)
	}
	library, err := a.driver().Library(ctx, request, triple)
	return library, triple, err
}

// listSymbols keeps a function's types in the order of their definitions.
func (a *app) listSymbols(symbols []devicelib.Symbol) error {
	rows := make([][]string, len(symbols))
	for i, symbol := range symbols {
		function, types := symbol.Describe()
		rows[i] = []string{function, cmp.Or(types, "-"), symbol.Layer, symbol.Name, symbol.Source}
	}
	slices.SortStableFunc(rows, func(a, b []string) int { return cmp.Compare(a[0], b[0]) })
	table := tabwriter.NewWriter(a.stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "FUNCTION\tTYPE\tLAYER\tSYMBOL\tSOURCE")
	for _, row := range rows {
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	return table.Flush()
}
