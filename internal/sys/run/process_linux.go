package run

import (
	"os/exec"
	"syscall"
)

// isolate gives the tool a process group, so that cancelling reaches its children too, and ends
// it should warpcc itself be killed.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGTERM) }
}
