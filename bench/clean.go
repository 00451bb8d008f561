package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"mvdan.cc/sh/v3/shell"

	"warpcc/internal/sys/run"
)

const cleanBuildJobs = 2

// cleanBuild compiles a list of files once with nvcc, and once with warpcc and an empty cache.
func (b *bench) cleanBuild(ctx context.Context, list string, out io.Writer) error {
	text, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	var compiles [][]string
	for line := range strings.Lines(string(text)) {
		args, err := shell.Fields(line, nil)
		if err != nil {
			return fmt.Errorf("%s: %w", list, err)
		}
		if len(args) > 0 {
			compiles = append(compiles, args)
		}
	}
	if err := os.RemoveAll(b.cacheDir()); err != nil {
		return err
	}
	var seconds [2]float64
	for i, compiler := range []run.Command{b.nvcc, b.warpcc} {
		var jobs []run.Job
		for n, args := range compiles {
			command := compiler.With(args...).With("-o", filepath.Join(b.dir, fmt.Sprint(n, ".o")))
			jobs = append(jobs, run.Job{Do: func(ctx context.Context) error {
				_, err := measure(ctx, command)
				return err
			}})
		}
		start := time.Now()
		if err := (run.Pool{Limit: cleanBuildJobs}).Run(ctx, jobs); err != nil {
			return err
		}
		seconds[i] = time.Since(start).Seconds()
	}
	fmt.Fprintf(out, "%d files, %d at a time: nvcc %.1f s, warpcc %.1f s, %.2f×\n",
		len(compiles), cleanBuildJobs, seconds[0], seconds[1], seconds[0]/seconds[1])
	return nil
}
