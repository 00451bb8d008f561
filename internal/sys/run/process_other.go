//go:build !linux

package run

import "os/exec"

// isolate keeps the default, which kills the tool alone when it is cancelled.
func isolate(*exec.Cmd) {}
