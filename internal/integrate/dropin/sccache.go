package dropin

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
)

// SccacheStepName is the name under which sccache runs warpcc.
//
// sccache never runs a compiler that defines __NVCC__. It asks for --dryrun and replays the steps that
// it knows from nvcc, dropping the rest without a word. It does run one that looks like a host
// compiler's, so it is shown the whole compile as a single such step: warpcc under this name, taking
// Clang's options. sccache hashes that step's -E output, which holds every pass's view.
const SccacheStepName = "warpcc-sccache-step"

const (
	argumentFlag = "--nvcc="
	uncachedFlag = "--uncached"
)

// CutSccacheDryRun recognises the command line with which sccache asks for the steps, and returns
// that of the compile, without -o.
func CutSccacheDryRun(args []string) (compile []string, found bool) {
	n := len(args)
	if n < 7 || args[0] != "-x" || args[2] != "-o" || !slices.Equal(args[n-2:], []string{"--dryrun", "--keep"}) {
		return nil, false
	}
	if n -= 2; args[n-2] == "--keep-dir" {
		n -= 2
	}
	return slices.Concat(args[:2], args[4:max(n, 4)]), true
}

// SccacheStep is the one step that sccache is shown.
func (r Root) SccacheStep(compile []string, request options.Request, setting plan.Setting) run.Command {
	command := run.New(filepath.Join(string(r), "libexec", SccacheStepName),
		// CUDA for Clang is never sent to sccache-dist's servers, which would lack the toolchain.
		[]string{"-D__NVCC__", "-x", "cuda", "--settings=" + settingsDigest(request, setting)})
	for _, arg := range compile {
		command = command.With(argumentFlag + url.PathEscape(arg)) // sccache would expand $PATH in it
	}
	// sccache takes the depfile flags that it sees out of the command line. It would lose a depfile that is still asked for.
	if plan.HasCompanionFiles(request) || request.Dependencies.WithCompile {
		command = command.With(uncachedFlag, "-E") // sccache keeps one file, and runs a step with -E every time
	}
	return command.With("-c", request.Inputs[0].Path, "-o", request.Output)
}

// settingsDigest covers what is neither on the command line nor in the preprocessed text.
func settingsDigest(request options.Request, setting plan.Setting) string {
	request.Driver.KeepDir = ""
	if !request.Device.Relocatable { // relocatable code is named after its object
		request.Output = ""
	}
	tools := setting.Toolchain
	return cache.NewKey("sccache").Add("toolchain", tools.Clang.Identity, tools.CUDA.Identity, tools.Host.Identity, setting.Plugin).
		Add("request", fmt.Sprintf("%#v", request)).Add("GPUs", fmt.Sprintf("%#v", setting.Codes)).Digest()
}

// SccacheCall is a run of the step, as sccache has rearranged it.
type SccacheCall struct {
	Args       []string // nvcc's; none if sccache is asking which compiler this is
	Preprocess bool
}

// ParseSccacheCall reads the step's command line.
func ParseSccacheCall(args []string) (call SccacheCall, err error) {
	for _, arg := range args {
		if escaped, ok := strings.CutPrefix(arg, argumentFlag); ok {
			if arg, err = url.PathUnescape(escaped); err != nil {
				return call, err
			}
			call.Args = append(call.Args, arg)
		}
	}
	call.Preprocess = slices.Contains(args, "-E") && !slices.Contains(args, uncachedFlag)
	if at := slices.Index(args, "-o"); len(call.Args) > 0 && at >= 0 && at+1 < len(args) {
		call.Args = append(call.Args, args[at:at+2]...)
	}
	return call, nil
}
