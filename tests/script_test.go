package tests

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"mvdan.cc/sh/v3/syntax"

	"warpcc/tests/executor"
)

// TestScripts runs testdata/script. Scripts see the WARPCC_ variables, $CLANG, $CUDA (the toolkit's
// root), $CUDA_INCLUDE and $TESTDATA, and can ask for [gpu], [nvcc], [msvc] and [long].
// "run PROGRAM" is "exec" for a program that needs a GPU.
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
		Cmds:                map[string]func(*testscript.TestScript, bool, []string){"run": scriptRunner{t, findGPU(t)}.run},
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

type scriptRunner struct {
	t   *testing.T
	gpu gpuRunner
}

// run is the command "[!] run PROGRAM [ARGUMENT...]". What the executor lacks fails the script, since a
// skip would hide the lines that follow.
func (r scriptRunner) run(ts *testscript.TestScript, mustFail bool, args []string) {
	if len(args) == 0 {
		ts.Fatalf("usage: run PROGRAM [ARGUMENT...]")
	}
	args = append([]string{ts.MkAbs(args[0])}, args[1:]...)
	var printed bytes.Buffer
	err := r.gpu.run(r.t.Context(), executor.Program{Args: args, Dir: ts.MkAbs("."), Stdout: io.MultiWriter(ts.Stdout(), &printed), Stderr: ts.Stderr()})
	switch {
	case err == nil && mustFail:
		ts.Fatalf("the program should have failed")
	case err == nil:
		ts.Check(r.pack(ts.Name(), args, printed.Bytes()))
	case mustFail && executor.IsProgramsFailure(err):
		fmt.Fprintln(ts.Stderr(), err)
	default:
		ts.Fatalf("%v", err)
	}
}

// packedComparison checks what a command prints. Threads print in any order.
const packedComparison = `#!/bin/sh
said=$(%s) || exit
echo "$said" | sort >"$0.got"
echo "$(cat "$0.want")" | sort | diff - "$0.got"
`

// pack copies a program to WARPCC_GPU_DIR, with a test that a GPU prints the same lines.
func (r scriptRunner) pack(script string, args []string, printed []byte) error {
	if os.Getenv("WARPCC_GPU_DIR") == "" {
		return nil
	}
	program, err := os.ReadFile(args[0])
	command := []string{`"$0.program"`}
	for _, arg := range args[1:] {
		quoted, quoteErr := syntax.Quote(arg, syntax.LangPOSIX)
		command, err = append(command, quoted), errors.Join(err, quoteErr)
	}
	// A script may build one name several times.
	test := programPath(r.t, fmt.Sprintf("script-%s-%s-%08x", script, filepath.Base(args[0]), crc32.ChecksumIEEE(fmt.Append(program, command))))
	return errors.Join(err,
		os.WriteFile(test+".program", program, 0o777),
		os.WriteFile(test+".want", printed, 0o666),
		os.WriteFile(test, fmt.Appendf(nil, packedComparison, strings.Join(command, " ")), 0o777))
}
