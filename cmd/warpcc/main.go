// Command warpcc compiles CUDA with Clang, from nvcc's command line.
package main

import (
	"context"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"syscall"

	"warpcc/internal/cli"
)

func main() {
	// Most compiles then end before the first collection.
	debug.SetGCPercent(400)
	// Catching SIGPIPE lets "warpcc -E k.cu | head" remove its temporary files.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	// Catching a signal that is ignored would undo nohup.
	endings := slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGHUP}, signal.Ignored)
	ctx, stop := signal.NotifyContext(context.Background(), append(endings, syscall.SIGTERM)...)
	status := cli.Main(ctx, os.Args, os.Stdin, os.Stdout, os.Stderr)
	stop()
	os.Exit(status)
}
