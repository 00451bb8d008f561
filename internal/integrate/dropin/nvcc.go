package dropin

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"warpcc/internal/sys/paths"
	"warpcc/internal/sys/run"
)

// FallbackVariable names the nvcc that gets what warpcc refuses.
const FallbackVariable = "WARPCC_FALLBACK"

// NoFallback is the entry of the environment with which a warpcc answers for itself.
const NoFallback = FallbackVariable + "="

// FindRealNvcc takes a path, or a name to look for on PATH and then in toolkitBin, and gives an absolute
// path. It asks each program who it is, since links, copies, scripts and ccache all put warpcc under nvcc's name.
func FindRealNvcc(ctx context.Context, name, toolkitBin string) (string, error) {
	candidates := []string{name}
	if filepath.Base(name) == name {
		candidates = nil
		for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), toolkitBin) {
			if filepath.IsAbs(dir) {
				candidates = append(candidates, paths.From(dir, name))
			}
		}
	}
	currentDir, err := os.Getwd()
	if err != nil {
		return "", err
	}
	failure := fmt.Errorf("there is no program %s", name)
	for _, candidate := range candidates {
		program, err := exec.LookPath(paths.From(currentDir, candidate))
		if err != nil {
			continue
		}
		switch said, err := (run.Command{Args: []string{program, "--version"}, Env: []string{NoFallback}}).Capture(ctx); {
		case ctx.Err() != nil:
			return "", ctx.Err()
		case err != nil:
			failure = fmt.Errorf("%s does not answer --version: %w", program, err)
		case bytes.Contains(append([]byte("\n"), said.Stdout...), []byte("\nwarpcc ")):
			failure = fmt.Errorf("%s is warpcc itself", program)
		default:
			return program, nil
		}
	}
	return "", failure
}
