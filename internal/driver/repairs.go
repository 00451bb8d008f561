package driver

import (
	"io"
	"os"
	"path/filepath"

	"warpcc/internal/compile/pass"
	"warpcc/internal/compile/repair"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
)

func repairSettings(request options.Request, setting plan.Setting) pass.Repairs {
	executable, _ := os.Executable() // without it, only an upgrade of the toolchain forgets repairs
	tools := setting.Toolchain
	return pass.Repairs{
		Off:     request.Driver.Strict,
		Afresh:  request.Driver.ExplainRepairs,
		Version: cache.StampOf(executable).String(),
		Foreign: []string{setting.Headers, tools.Clang.ResourceDir, tools.CUDA.IncludeDir, filepath.FromSlash("/usr/include")},
	}
}

// explainRepairs prints the repairs of all the passes as one patch.
func (e *execution) explainRepairs() error {
	if !e.request.Driver.ExplainRepairs {
		return nil
	}
	var files []*repair.File
	for _, record := range e.records {
		files = append(files, record.Repaired...)
	}
	_, err := io.WriteString(e.Stdout, repair.Patch(files, e.setting.CurrentDir))
	return err
}
