//go:build !linux

package executor

import "context"

// Run needs Linux.
func (Executor) Run(context.Context, Program) error {
	return &UnsupportedError{What: "a runtime for this system"}
}
