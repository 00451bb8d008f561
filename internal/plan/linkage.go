package plan

import (
	"slices"
	"strings"

	"warpcc/internal/options"
	"warpcc/plugin"
)

// addEmbed plans the last step of a CUDA source's object.
func (b *builder) addEmbed(u unit, embed Embed) {
	inputs := slices.Concat([]string{embed.Object}, embed.additions(), embed.Bitcode.Files)
	if b.Device.Relocatable {
		embed.ModuleID = b.unitID(u)
	} else {
		embed.PrivateStubs = b.Host.StaticStubs.Or(b.isolatesKernels())
	}
	b.add("embed", embed, inputs, embed.Output)
}

func (b *builder) hostIsELF() bool { return strings.Contains(b.Toolchain.Host.Triple, "linux") }

// isolatesKernels is nvcc's default for private stubs and hidden kernels, which came with CUDA 13.
func (b *builder) isolatesKernels() bool { return b.Toolchain.CUDA.Version.Major >= 13 }

// hostViewFlags have the plugin show the host pass as nvcc shows it to the host compiler.
func (b *builder) hostViewFlags() []string {
	host := b.Toolchain.Host
	return plugin.Options{
		HiddenEntities: b.hostIsELF() && b.Host.HiddenEntities.Or(b.isolatesKernels()),
		// GCC evaluates arguments from right to left on x86 alone.
		ReversedArguments: !host.IsClang && b.hostIsELF() && strings.HasPrefix(host.Triple, "x86_64"),
	}.Flags()
}

// manglingFlags name templates as the host compiler does. Clang 18 began to spell out the types of
// some template parameters, such as enable_if's, which GCC does not. GCC 14 spells out constraints,
// though, and overloads that differ in nothing else need that.
func (b *builder) manglingFlags() []string {
	host := b.Toolchain.Host
	hasConstraints := slices.Contains([]string{"c++20", "c++23"}, b.Host.Standard)
	switch {
	case !b.hostIsELF(), b.Host.Stdlib == options.Libcxx:
		return nil
	case host.IsClang && host.Version.Major >= 18, !host.IsClang && host.Version.Major >= 14 && hasConstraints:
		return nil
	default:
		return []string{"-fclang-abi-compat=17"}
	}
}
