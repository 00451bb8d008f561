package driver

import (
	"errors"
	"slices"
	"strings"
	"syscall"

	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
)

// RefusalError marks a failure that lies in what warpcc was asked to compile, so that another compiler may do better.
type RefusalError struct{ error }

func (r RefusalError) Unwrap() error { return r.error }

// blamesMachine reports whether a step failed for want of room, or because something ended its tool.
// Tools say so only in words.
func (r record) blamesMachine() bool {
	if r.err == nil {
		return false
	}
	if _, fromSystem := errors.AsType[syscall.Errno](r.err); fromSystem {
		return true
	}
	if exit, ran := errors.AsType[*run.ExitError](r.err); ran && slices.Contains([]string{"killed", "terminated", "interrupt", "hangup"}, exit.Signal) {
		return true
	}
	return tellsOfNoRoom(r.err.Error()) || slices.ContainsFunc(r.Messages, func(message diag.Message) bool { return tellsOfNoRoom(message.Text) })
}

func tellsOfNoRoom(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{
		syscall.ENOSPC.Error(), syscall.EDQUOT.Error(), syscall.EFBIG.Error(), "file size limit exceeded", "is the disk full?",
	}, func(sign string) bool { return strings.Contains(text, sign) })
}
