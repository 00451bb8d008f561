package main

import (
	"os"
	"syscall"
)

func peakBytes(state *os.ProcessState) int64 { return state.SysUsage().(*syscall.Rusage).Maxrss * 1024 }
