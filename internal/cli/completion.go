package cli

import (
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"warpcc/internal/options"
	"warpcc/internal/toolchain"
)

// completeCompile completes a word of nvcc's command line. The shell offers files for the rest.
func (a *app) completeCompile(command *cobra.Command, earlier []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	option, value, hasValue := strings.Cut(typed, "=")
	isOption := strings.HasPrefix(typed, "-")
	if !isOption && len(earlier) > 0 {
		option, value, hasValue = earlier[len(earlier)-1], typed, true
	}
	switch {
	case hasValue && (option == "-arch" || option == "--gpu-architecture"):
		return startingWith(value, a.architectureNames(command.Context()))
	case isOption && !hasValue:
		return startingWith(typed, options.Names())
	default:
		return nil, cobra.ShellCompDirectiveDefault
	}
}

func startingWith(typed string, words []string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, typed) }), cobra.ShellCompDirectiveNoFileComp
}

func (a *app) architectureNames(ctx context.Context) []string {
	names := []string{"native", "all", "all-major"}
	cuda, _ := toolchain.FindCUDA(ctx, a.cache) // a completion has no place for an error
	for _, gpu := range cuda.GPUs {
		names = append(names, gpu.Real(), gpu.Virtual())
	}
	return names
}
