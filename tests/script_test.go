package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestScripts runs testdata/script. Scripts see the WARPCC_ variables, $CLANG, $CUDA (the toolkit's
// root), $CUDA_INCLUDE and $TESTDATA, and can ask for [gpu], [plugin], [nvcc], [msvc] and [long].
func TestScripts(t *testing.T) {
	t.Parallel()
	tools := findToolchain(t)
	testdata, err := filepath.Abs("testdata")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("WARPCC_UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			for _, variable := range os.Environ() {
				if strings.HasPrefix(variable, "WARPCC_") {
					env.Vars = append(env.Vars, variable)
				}
			}
			env.Setenv("WARPCC_CLANG", tools.Clang.Path)
			env.Setenv("WARPCC_CUDA", tools.CUDA.Root)
			env.Setenv("CLANG", tools.Clang.Path)
			env.Setenv("CUDA", tools.CUDA.Root)
			env.Setenv("CUDA_INCLUDE", tools.CUDA.IncludeDir)
			env.Setenv("TESTDATA", testdata)
			return nil
		},
		Condition: func(name string) (bool, error) {
			switch name {
			case "gpu":
				return len(tools.CUDA.NativeGPUs(t.Context())) > 0, nil
			case "plugin":
				return len(tools.Clang.PluginIncludes) > 0, nil
			case "nvcc":
				return os.Getenv("WARPCC_NVCC") != "", nil
			case "msvc":
				_, err := os.Stat("/usr/share/mingw-w64/include/_mingw.h")
				return os.Getenv("WARPCC_MSVC_STL") != "" && err == nil, nil
			case "long":
				return os.Getenv("WARPCC_LONG") != "", nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
	})
}
