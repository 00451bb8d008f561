package opencl

import (
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

// kernelBodyPrefix marks the function that Clang puts a kernel's body in, for other kernels to call.
const kernelBodyPrefix = "@__clang_ocl_kern_imp_"

// inlineKernelBodies puts each body back in its kernel. For NVPTX Clang forbids that, so the kernel
// would make a call, and its parameters would lose their address spaces.
func inlineKernelBodies(module *ir.Module) {
	index := module.Index()
	for function := range module.All(ir.Definition) {
		if strings.HasPrefix(function.Name, kernelBodyPrefix) {
			internalize(function)
			forceInline(function, index)
		}
	}
}

// keepInlineFunctions gives a definition to each function that is only "inline". By C's rule it has
// none wherever it is not inlined, though kernels commonly rely on one.
func keepInlineFunctions(module *ir.Module) {
	for function := range module.All(ir.Definition) {
		if strings.HasPrefix(function.Head, "define available_externally ") {
			internalize(function)
		}
	}
}

// inlineLibrary has the library's functions inlined although the optimiser does not run. Otherwise
// the module would define builtins' names, which a consumer may take for its own.
func inlineLibrary(module *ir.Module) {
	index := module.Index()
	for function := range module.All(ir.Definition) {
		if !hasPlace(function) {
			forceInline(function, index)
		}
	}
}

func internalize(function *ir.Entry) {
	tokens := ir.Tokenize(function.Head)[1:]
	for slices.Contains([]string{"available_externally", "internal", "dso_local", "hidden", "protected"}, tokens.At(0)) {
		tokens = tokens[1:]
	}
	function.Head = "define internal " + tokens.Text()
}

// forceInline spells out the function's group of attributes, which others share, in order to change it.
func forceInline(function *ir.Entry, index ir.Index) {
	tokens := ir.Tokenize(function.Head)
	at := slices.IndexFunc(tokens, func(token ir.Token) bool { return token.Kind == ir.Attribute })
	if at < 0 {
		return
	}
	group := ir.Tokenize(index[tokens[at].Text].Head)
	kept := slices.DeleteFunc(group.Inside(group.Index("=")+1), func(token ir.Token) bool {
		return slices.Contains([]string{"noinline", "optnone", "alwaysinline"}, token.Text)
	})
	function.Head = tokens[:at].Text() + " alwaysinline " + kept.Text() + tokens[at+1:].String()
}
