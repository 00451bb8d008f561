package driver

import (
	"fmt"
	"syscall"
	"time"
)

// ownUsage is a line about warpcc's own process, without the tools that it ran.
func ownUsage() string {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	took := time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	return fmt.Sprintf("warpcc itself: %d ms of processor time, %d MB of memory\n", took.Milliseconds(), usage.Maxrss*1024/1e6)
}
