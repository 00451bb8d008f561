package explain

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

const (
	crashBanner = "PLEASE submit a bug report"
	crashScript = "reproduce.sh"
	crashLog    = "crash.log"
)

// Crash is a run of Clang that ended in a fault of its own.
type Crash struct {
	Source  string
	Side    string      // "the host", or a GPU
	Command run.Command // the script's command, if Clang wrote no script

	CurrentDir string
	TempDir    string // where Clang left its own reproducer; it is about to be removed
}

// IsCrash tells a fault in Clang from an error in the source and from being stopped.
func IsCrash(printed []diag.Message, err error) bool {
	exit, ran := errors.AsType[*run.ExitError](err)
	faults := []string{"segmentation fault", "aborted", "illegal instruction", "bus error", "trace/breakpoint trap"}
	return ran && (slices.ContainsFunc(faults, func(fault string) bool { return strings.HasPrefix(exit.Signal, fault) }) || banner(printed) >= 0)
}

func banner(printed []diag.Message) int {
	return slices.IndexFunc(printed, func(m diag.Message) bool { return m.Severity == diag.Plain && strings.HasPrefix(m.Text, crashBanner) })
}

// BeforeCrash gives the messages about the source, without Clang's account of its own end.
func BeforeCrash(printed []diag.Message) []diag.Message {
	if end := banner(printed); end >= 0 {
		printed = printed[:end]
	}
	return slices.DeleteFunc(slices.Clone(printed), func(m diag.Message) bool { return m.Severity == diag.Plain || IsBackEndError(m) })
}

// Report says that Clang crashed, and saves what it takes to see that again.
func (c Crash) Report(printed []diag.Message) diag.Message {
	var log strings.Builder
	place, cause := diag.Place{File: c.Source}, ""
	for _, message := range printed {
		log.WriteString(diag.StripColor(message.Rendered))
		if reason, found := strings.CutPrefix(message.Text, backEndPrefix); found {
			cause = ": " + readable(reason)
		}
	}
	// The stack dump says what Clang was working on, the innermost first.
	if match := captures(`(?m)^1\.\t([^<].*?):(\d+):(\d+)[: ]`, log.String()); match != nil {
		place = diag.Place{File: match[0], Line: number(match[1]), Column: number(match[2])}
	}
	message := diag.Errorf(place, "Clang crashed while compiling for %s%s", c.Side, cause)
	dir, err := c.save(log.String())
	if err != nil {
		return message.With(advise("no reproducer could be saved: %v", err))
	}
	return message.With(advise("this is a fault in Clang or warpcc; to report it, attach %s, where %s reproduces it", dir, crashScript))
}

func (c Crash) save(log string) (string, error) {
	dir, err := os.MkdirTemp("", "warpcc-crash-")
	if err != nil {
		return "", err
	}
	script := fmt.Sprintf("%s\n%s\n", run.Join([]string{"cd", c.CurrentDir}), c.Command)
	var files []string
	tempDir := dir
	for line := range strings.Lines(log) {
		_, file, _ := strings.Cut(strings.TrimSpace(line), "note: diagnostic msg: ")
		if filepath.Dir(file) != c.TempDir {
			continue
		}
		if text, err := os.ReadFile(file); err == nil && filepath.Ext(file) == ".sh" {
			script, tempDir = "cd \"$(dirname \"$0\")\"\n"+string(text), "."
		} else if err == nil {
			files = append(files, file)
		}
	}
	script = "#!/bin/sh\n" + strings.ReplaceAll(script, c.TempDir, tempDir)
	errs := []error{
		os.WriteFile(filepath.Join(dir, crashScript), []byte(script), 0o777),
		os.WriteFile(filepath.Join(dir, crashLog), []byte(log), 0o666),
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		errs = append(errs, err, os.WriteFile(filepath.Join(dir, filepath.Base(file)), text, 0o666))
	}
	return dir, errors.Join(errs...)
}
