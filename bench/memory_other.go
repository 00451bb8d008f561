//go:build !linux

package main

import "os"

// peakBytes is not measured here.
func peakBytes(*os.ProcessState) int64 { return 0 }
