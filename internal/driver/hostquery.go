package driver

import (
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/sys/run"
	"warpcc/internal/toolchain"
)

// hostQuery is the command for "nvcc .c -Xcompiler --version", with which builds ask what the host
// compiler is. That answers without opening its input, so the input need not exist.
func hostQuery(request options.Request, host toolchain.Host) (run.Command, bool) {
	asks := slices.ContainsFunc(request.Host.Flags, func(flag string) bool {
		return slices.Contains([]string{"--version", "-dumpversion", "-dumpfullversion", "-dumpmachine"}, flag)
	})
	compilesCUDA := slices.ContainsFunc(request.Inputs, func(input options.Input) bool { return input.Kind == options.KindCUDA })
	if !asks || compilesCUDA || request.Driver.DryRun || len(host.CC) == 0 {
		return run.Command{}, false
	}
	return run.Command{Args: slices.Concat(host.CC, request.Host.Flags)}, true
}
