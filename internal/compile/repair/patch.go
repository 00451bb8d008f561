package repair

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
)

const contextLines = 3

// Patch joins the repairs of several passes into a unified diff, for "patch -p1" in currentDir.
// Above each file it says why the lines change, which patch and git skip.
func Patch(files []*File, currentDir string) string {
	merged := map[string]*File{}
	for _, file := range files {
		path := file.path
		if merged[path] == nil {
			merged[path] = &File{path: path, original: file.original}
		}
		for _, e := range file.edits {
			merged[path].add(e)
		}
	}
	var patch strings.Builder
	for _, path := range slices.Sorted(maps.Keys(merged)) {
		merged[path].writeDiff(&patch, resolved(currentDir))
	}
	return patch.String()
}

// resolved follows links. Patch does not write through them.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

func (f *File) writeDiff(patch *strings.Builder, currentDir string) {
	name, from, to := f.path, f.path, f.path
	if relative, err := filepath.Rel(currentDir, f.path); err == nil && filepath.IsLocal(relative) {
		name = filepath.ToSlash(relative)
		from, to = "a/"+name, "b/"+name
	}
	var reasons []string
	for _, e := range f.edits {
		if reason := fmt.Sprintf("# %s:%d: %s\n", patchName(name), f.lineOf(e.start), e.repair); !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	fmt.Fprintf(patch, "%s--- %s\t\n+++ %s\t\n", strings.Join(reasons, ""), patchName(from), patchName(to))
	before, after := slices.Collect(strings.Lines(f.original)), slices.Collect(strings.Lines(f.text()))
	after = append(after, make([]string, len(before)-len(after))...) // a last line without a break may be gone
	for start := 0; start < len(before); start++ {
		if before[start] == after[start] {
			continue
		}
		last := start
		for i := start; i < min(len(before), last+2*contextLines+2); i++ {
			if before[i] != after[i] {
				last = i
			}
		}
		first, end := max(start-contextLines, 0), min(last+contextLines+1, len(before))
		writeHunk(patch, first+1, before[first:end], after[first:end])
		start = last
	}
}

// patchName quotes a name that a patch's header could not hold.
func patchName(name string) string {
	if !strings.ContainsAny(name, "\t\n\"\\") {
		return name
	}
	return `"` + strings.NewReplacer("\t", `\t`, "\n", `\n`, `"`, `\"`, `\`, `\\`).Replace(name) + `"`
}

func writeHunk(patch *strings.Builder, line int, before, after []string) {
	count := len(after)
	if after[count-1] == "" {
		count--
	}
	fmt.Fprintf(patch, "@@ -%d,%d +%[1]d,%[3]d @@\n", line, len(before), count)
	write := func(mark, text string) {
		if text != "" && !strings.HasSuffix(text, "\n") {
			text += "\n\\ No newline at end of file\n"
		}
		if text != "" {
			patch.WriteString(mark + text)
		}
	}
	for i := range before {
		if before[i] == after[i] {
			write(" ", before[i])
		} else {
			write("-", before[i])
			write("+", after[i])
		}
	}
}
