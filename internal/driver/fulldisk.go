package driver

import (
	"fmt"
	"path/filepath"
	"strings"

	"warpcc/internal/format/object"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
)

// failedWrite finds a write that failed in Clang, which reports it as a crash of its own.
func failedWrite(output string, printed []diag.Message) error {
	for _, message := range printed {
		if _, reason, found := strings.Cut(message.Text, "error in backend: IO failure on output stream: "); found {
			return fmt.Errorf("cannot write %s: %s", output, strings.ToLower(reason))
		}
	}
	return nil
}

// checkWhole looks at what NVIDIA's tools wrote. On a full disk ptxas and fatbinary can cut their
// output short and report success, and fatbinary packs a cubin that was cut.
func (e *execution) checkWhole(step plan.Step) error {
	cuda := e.setting.Toolchain.CUDA
	switch tool := step.Action.(plan.Tool).Args[0]; {
	case tool == cuda.Fatbinary:
		return object.CheckFatbin(step.Outputs[0])
	case (tool == cuda.Ptxas || tool == cuda.Nvlink) && filepath.Ext(step.Outputs[0]) == ".cubin":
		return object.CheckCubin(step.Outputs[0])
	}
	return nil
}
