package compare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"warpcc/internal/report/diag"
)

// Report is what became of all files.
type Report struct {
	Nvcc  string `json:"nvcc"`
	Files []File `json:"files"`
}

// File is what became of one compile.
type File struct {
	Path    string  `json:"file"`
	Warpcc  Outcome `json:"warpcc"`
	Nvcc    Outcome `json:"nvcc"`
	Kernels Kernels `json:"kernels"`
}

// Outcome is what one compiler made of a file.
type Outcome struct {
	Built   bool    `json:"built"`
	Seconds float64 `json:"seconds"`
	Error   string  `json:"error,omitempty"` // the first
}

func (o Outcome) String() string {
	if !o.Built {
		return "failed"
	}
	return fmt.Sprintf("%.1f s", o.Seconds)
}

// Name is the file's path from dir, if it lies there.
func (f File) Name(dir string) string {
	if name, err := filepath.Rel(dir, f.Path); err == nil && filepath.IsLocal(name) {
		return diag.Printable(name)
	}
	return diag.Printable(f.Path)
}

// Refused counts the files that only nvcc builds.
func (r Report) Refused() int {
	return r.count(func(f File) bool { return f.Nvcc.Built && !f.Warpcc.Built })
}

// Built counts the files that warpcc builds.
func (r Report) Built() int { return r.count(func(f File) bool { return f.Warpcc.Built }) }

func (r Report) count(matches func(File) bool) (n int) {
	for _, file := range r.Files {
		if matches(file) {
			n++
		}
	}
	return n
}

// Table names files from dir.
func (r Report) Table(dir string) string {
	sections := []string{r.fileTable(dir), r.errors(dir), r.kernelTable(dir), r.summary()}
	return strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n")
}

func (r Report) fileTable(dir string) string {
	var rows []string
	for _, file := range r.Files {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%d\t%d\t  %s", file.Warpcc, file.Nvcc, file.Kernels.Compared, len(file.Kernels.Worse), file.Name(dir)))
	}
	return tabulate("warpcc\tnvcc\tkernels\tworse\t  file", rows)
}

func (r Report) errors(dir string) string {
	var text strings.Builder
	for _, file := range r.Files {
		if !file.Warpcc.Built {
			fmt.Fprintf(&text, "%s fails with warpcc: %s\n", file.Name(dir), file.Warpcc.Error)
		}
		if !file.Nvcc.Built {
			fmt.Fprintf(&text, "%s fails with nvcc: %s\n", file.Name(dir), file.Nvcc.Error)
		}
	}
	return text.String()
}

// The table's limits. A template library has thousands of kernels, with names of several lines.
const (
	mostKernels = 40
	longestName = 100
)

func (r Report) kernelTable(dir string) string {
	type placed struct {
		Kernel
		file string
	}
	var worse []placed
	for _, file := range r.Files {
		for _, kernel := range file.Kernels.Worse {
			worse = append(worse, placed{kernel, file.Name(dir)})
		}
	}
	if len(worse) == 0 {
		return ""
	}
	slices.SortStableFunc(worse, func(a, b placed) int { return worstFirst(a.Kernel, b.Kernel) })
	var rows []string
	for _, k := range worse[:min(len(worse), mostKernels)] {
		if name := []rune(k.Name); len(name) > longestName {
			k.Name = string(name[:longestName]) + "..."
		}
		rows = append(rows, fmt.Sprintf("%s\t%d (%d)\t%d (%d)\t  %s in %s", k.Arch, k.Warpcc.Registers, k.Nvcc.Registers, k.Warpcc.SpillBytes, k.Nvcc.SpillBytes, k.Name, k.file))
	}
	text := tabulate("arch\tregisters (nvcc)\tspill bytes (nvcc)\t  kernel that is worse", rows)
	if len(worse) > mostKernels {
		text += fmt.Sprintf("--json lists %d more.\n", len(worse)-mostKernels)
	}
	return text
}

func (r Report) summary() string {
	var (
		ours, theirs                       float64
		compared, worse, better, unmatched int
	)
	for _, file := range r.Files {
		if file.Warpcc.Built && file.Nvcc.Built {
			ours, theirs = ours+file.Warpcc.Seconds, theirs+file.Nvcc.Seconds
		}
		k := file.Kernels
		compared, worse, better, unmatched = compared+k.Compared, worse+len(k.Worse), better+k.Better, unmatched+k.Unmatched
	}
	return fmt.Sprintf("Files:   %d; warpcc builds %d, nvcc %d\n", len(r.Files), r.Built(), r.count(func(f File) bool { return f.Nvcc.Built })) +
		fmt.Sprintf("Time:    warpcc %.1f s, nvcc %.1f s, for the files that both build\n", ours, theirs) +
		fmt.Sprintf("Kernels: %d compared, %d worse, %d better; %d not matched by name\n", compared, worse, better, unmatched)
}

func tabulate(heading string, rows []string) string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, heading+"\n"+strings.Join(rows, "\n"))
	_ = table.Flush() // into memory
	return text.String()
}
