// Package compare compiles a project's CUDA files with warpcc and with nvcc, outside its build tree.
package compare

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"warpcc/internal/integrate/compdb"
	"warpcc/internal/integrate/dropin"
	"warpcc/internal/options"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/paths"
	"warpcc/internal/sys/run"
)

// Job is the compile of one source.
type Job struct {
	File string // absolute
	dir  string
	env  []string
	line options.Line
}

// JobsOf gives a job for the entry's file, or for each of its CUDA sources if it names none of its inputs.
func JobsOf(compile compdb.Compile) (jobs []Job, err error) {
	line, err := options.ReadLine(compile.Args, compile.Directory, func(name string) string {
		for _, entry := range slices.Backward(compile.Env) {
			if value, found := strings.CutPrefix(entry, name+"="); found {
				return value
			}
		}
		return os.Getenv(name)
	})
	if err != nil {
		return nil, err
	}
	absolute := func(path string) string { return filepath.Clean(paths.From(compile.Directory, path)) }
	isNamed := func(path string) bool { return absolute(path) == absolute(compile.File) }
	for _, source := range line.CUDASources() {
		if isNamed(source) || !slices.ContainsFunc(line.Inputs(), isNamed) {
			jobs = append(jobs, Job{absolute(source), compile.Directory, compile.Env, line.Isolated(source, compile.Directory)})
		}
	}
	return jobs, nil
}

// Runner carries out jobs.
type Runner struct {
	Warpcc, Nvcc string // absolute
	TempDir      string // absolute
	Jobs         int
	Progress     func(done int, file File) // called by one job at a time
}

// Run gives the results in the order of the jobs.
func (r Runner) Run(ctx context.Context, jobs []Job) (Report, error) {
	// What warpcc builds once for a machine is no part of any file's time. A fault here shows in each of them.
	_, _ = run.Command{Args: []string{r.Warpcc, "--dryrun", "-c", "k.cu"}, Env: r.env(r.TempDir)}.Capture(ctx)
	var (
		report = Report{Nvcc: r.Nvcc, Files: make([]File, len(jobs))}
		work   []run.Job
		mutex  sync.Mutex
		done   int
	)
	for i, job := range jobs {
		work = append(work, run.Job{Do: func(ctx context.Context) (err error) {
			if report.Files[i], err = r.compare(ctx, job); err != nil {
				return err
			}
			mutex.Lock()
			defer mutex.Unlock()
			done++
			r.Progress(done, report.Files[i])
			return nil
		}})
	}
	return report, run.Pool{Limit: r.Jobs}.Run(ctx, work)
}

// env starts warpcc with an empty cache, so that its time is that of a first build.
func (r Runner) env(tempDir string) []string {
	return []string{dropin.NoFallback, "WARPCC_CACHE=" + filepath.Join(r.TempDir, "cache"), "TMPDIR=" + tempDir}
}

func (r Runner) compare(ctx context.Context, job Job) (File, error) {
	dir, err := os.MkdirTemp(r.TempDir, "job-")
	if err != nil {
		return File{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	ours, theirs := filepath.Join(dir, "warpcc.o"), filepath.Join(dir, "nvcc.o")
	forNvcc, _ := job.line.ForNvcc() // nvcc itself says what it lacks
	file := File{Path: job.File, Warpcc: r.compile(ctx, r.Warpcc, job, job.line, ours), Nvcc: r.compile(ctx, r.Nvcc, job, forNvcc, theirs)}
	file.Kernels = compareKernels(kernelsIn(ours), kernelsIn(theirs))
	if !file.Warpcc.Built || !file.Nvcc.Built {
		file.Kernels = Kernels{Worse: []Kernel{}}
	}
	return file, ctx.Err()
}

func (r Runner) compile(ctx context.Context, compiler string, job Job, line options.Line, output string) Outcome {
	command := run.New(compiler, line.Words(), []string{"-o", output})
	command.Dir, command.Env = job.dir, slices.Concat(job.env, line.Env(), r.env(filepath.Dir(output)))
	start := time.Now()
	printed, err := command.Capture(ctx)
	outcome := Outcome{Built: err == nil, Seconds: float64(time.Since(start).Milliseconds()) / 1000}
	if err != nil {
		outcome.Error = cmp.Or(diag.FirstError(string(printed.Stderr)), diag.Printable(err.Error()))
	}
	return outcome
}
