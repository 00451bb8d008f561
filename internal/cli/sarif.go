package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"

	"warpcc/internal/driver"
	"warpcc/internal/options"
	"warpcc/internal/report/diag"
)

// compileToSARIF turns all that a compile would print on standard error into one log, so that the
// stream is valid JSON whichever tool speaks.
func (a *app) compileToSARIF(ctx context.Context, request options.Request, warnings []string) error {
	currentDir, err := os.Getwd()
	if err != nil {
		return err
	}
	var printed transcript
	compiler := a.driver()
	compiler.Stderr = &printed
	compiler.Warn(warnings...)
	err = compiler.Compile(ctx, request)
	_, ran := errors.AsType[driver.ProgramStatus](err)
	switch {
	case ctx.Err() != nil:
		return err
	case err != nil && !ran && !errors.Is(err, driver.ErrReported):
		fmt.Fprintln(&printed, "warpcc: error:", err)
		err = driver.ErrReported
	}
	if failure := diag.WriteSARIF(a.stderr, diag.Parse(printed.text.String()), currentDir, err == nil || ran); failure != nil {
		return failure
	}
	return err
}

// transcript may be written by several steps at once, as a file may.
type transcript struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (t *transcript) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.text.Write(data)
}
