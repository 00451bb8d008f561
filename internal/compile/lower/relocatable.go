package lower

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
)

const (
	// hostUses lists the kernels and variables of other files that this file's host code uses.
	hostUses     = "@__clang_gpu_used_external"
	keptList     = "@llvm.compiler.used"
	staticSuffix = "__static__"
)

// relocatable mends what Clang writes for -rdc and nvlink cannot link.
func relocatable() Pass {
	return Pass{
		Symbols: []string{hostUses[1:], "__cudaCDP2LaunchDevice"},
		Run: func(module *ir.Module) []Finding {
			markDeclaredKernels(module)
			dropHostUses(module)
			joinStaticVariables(module)
			return nil
		},
	}
}

// markDeclaredKernels makes up for Clang marking a kernel only where it is defined. The PTX would
// declare a device function, and nvlink would refuse to join the two.
func markDeclaredKernels(module *ir.Module) {
	kernels := map[string]bool{}
	for variable := range module.All(ir.Variable) {
		if variable.Name == hostUses {
			for _, item := range elementsOf(variable) {
				kernels[firstGlobal(item)] = true
			}
		}
	}
	for function := range module.All(ir.Definition) {
		for _, line := range function.Body {
			if !strings.Contains(line, "cudaLaunchDevice") {
				continue
			}
			if callee, arguments := ir.ParseInstruction(line).Callee(); strings.Contains(callee, "cudaLaunchDevice") && len(arguments) > 0 {
				kernels[firstGlobal(arguments[0])] = true
			}
		}
	}
	for function := range module.All(ir.Declaration) {
		if kernels[function.Name] && !strings.Contains(function.Head, " ptx_kernel ") {
			function.Head = strings.Replace(function.Head, " void ", " ptx_kernel void ", 1)
		}
	}
}

// dropHostUses spares the device link from finding what only host code needs: such a kernel may be
// in a shared library, or in an object that was compiled without -rdc.
func dropHostUses(module *ir.Module) {
	module.Remove(func(entry *ir.Entry) bool {
		if entry.Name != keptList {
			return entry.Name == hostUses
		}
		var kept []string
		for _, item := range elementsOf(entry) {
			if firstGlobal(item) != hostUses {
				kept = append(kept, item.Text())
			}
		}
		entry.Head = fmt.Sprintf(`%s = appending global [%d x ptr] [%s], section "llvm.metadata"`, keptList, len(kept), strings.Join(kept, ", "))
		return len(kept) == 0
	})
}

// joinStaticVariables follows Clang's renaming of a static variable, which happens at its first use in
// host code. Device functions above that use are left with the old name, which nothing defines.
func joinStaticVariables(module *ir.Module) {
	renamed := map[string]string{}
	for variable := range module.All(ir.Variable) {
		if at := strings.LastIndex(variable.Name, staticSuffix); at > 0 {
			closingQuote := variable.Name[len(strings.TrimSuffix(variable.Name, `"`)):]
			renamed[variable.Name[:at]+closingQuote] = variable.Name
		}
	}
	var stale []string
	module.Remove(func(entry *ir.Entry) bool {
		if renamed[entry.Name] == "" || !strings.HasPrefix(entry.Head, entry.Name+" = external ") {
			return false
		}
		stale = append(stale, entry.Name)
		return true
	})
	rename := func(line string) string {
		if !containsAny(line, stale...) {
			return line
		}
		tokens := ir.Tokenize(line)
		for i, token := range tokens {
			if slices.Contains(stale, token.Text) {
				tokens[i].Text = renamed[token.Text]
			}
		}
		return tokens.String()
	}
	for _, entry := range module.Entries {
		entry.Head = rename(entry.Head)
		for i, line := range entry.Body {
			entry.Body[i] = rename(line)
		}
	}
}
