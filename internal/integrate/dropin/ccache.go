package dropin

import (
	"strings"

	"warpcc/internal/sys/cache"
	"warpcc/internal/toolchain"
)

const (
	namespaceVariable = "CCACHE_NAMESPACE"
	namespaceMark     = "warpcc-"
)

// HiddenSettings lists the variables that are set and that change an object. ccache knows none of
// them, so by itself it would return the object of another architecture, library or toolkit.
func HiddenSettings(getenv func(string) string) (settings []string) {
	for _, name := range []string{"NVCC_PREPEND_FLAGS", "NVCC_APPEND_FLAGS", "NVCC_CCBIN", toolchain.ClangVariable, toolchain.CUDAVariable, FallbackVariable} {
		if value := getenv(name); value != "" {
			settings = append(settings, name+"="+value)
		}
	}
	return settings
}

// WithCcacheNamespace adds to a build's variables the one that keeps ccache's results apart for each
// choice of hidden settings. The user's own namespace stays as its prefix.
func WithCcacheNamespace(variables []Variable, getenv func(string) string) []Variable {
	settings := HiddenSettings(func(name string) string {
		for _, variable := range variables {
			if variable.Name == name {
				return variable.Value
			}
		}
		return getenv(name)
	})
	if len(settings) == 0 {
		return variables
	}
	own, _, _ := strings.Cut(getenv(namespaceVariable), namespaceMark)
	return append(variables, Variable{namespaceVariable, own + namespaceMark + cache.NewKey("ccache").Add("settings", settings...).Digest()})
}
