package preamble

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/compile/reads"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/paths"
	"warpcc/plugin"
)

// Messages gives the messages of a compile that used the headers as they would read without: the
// headers' own warnings come first, and every place is in the user's files.
func (h *Headers) Messages(printed string) []diag.Message {
	for _, link := range slices.Backward(h.chain) {
		printed = link.Printed + continuing(link.Printed, printed)
	}
	if printed == "" {
		return nil
	}
	for _, link := range h.chain[1:] {
		printed = strings.ReplaceAll(printed, h.stored(link.Source), link.Source)
	}
	printed = h.dropImports(printed)
	for _, link := range h.chain[1:] {
		printed = h.relocate(printed, link)
	}
	return diag.Parse(printed)
}

const includedFrom = "In file included from "

// continuing drops the includes that lead to the first of some messages if the one before is in the same file, as
// Clang does within one run.
func continuing(earlier, later string) string {
	if earlier == "" || later == "" {
		return later
	}
	before, after := diag.Parse(earlier), diag.Parse(later)
	isPlaced := func(m diag.Message) bool { return m.Place.File != "" }
	first := slices.IndexFunc(after, isPlaced)
	var last string
	for _, message := range before {
		for _, part := range append([]diag.Message{message}, message.Notes...) {
			last = cmp.Or(part.Place.File, last)
		}
	}
	if first < 0 || after[first].Place.File != last {
		return later
	}
	var kept strings.Builder
	begun := false
	for line := range strings.Lines(later) {
		if _, isTag := plugin.ParseTag(line); begun || !strings.Contains(line, includedFrom) {
			begun = begun || !isTag
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// dropImports removes the lines by which Clang shows a precompiled header as included from the
// start of the file that loads it.
func (h *Headers) dropImports(printed string) string {
	isOutermost := func(line string) bool {
		return strings.Contains(line, includedFrom+"<built-in>:") ||
			slices.ContainsFunc(h.chain[1:], func(l link) bool { return strings.Contains(line, includedFrom+l.Source+":") })
	}
	var kept []string
	for line := range strings.Lines(printed) {
		if last := len(kept) - 1; last >= 0 && isOutermost(line) && strings.Contains(kept[last], includedFrom) {
			kept = kept[:last]
		}
		kept = append(kept, line)
	}
	return strings.Join(kept, "")
}

// relocate turns places in a link's generated file into places in the source.
func (h *Headers) relocate(printed string, link link) string {
	var lines []int
	for _, unit := range h.units[link.From:link.To] {
		lines = append(lines, unit.lines...)
	}
	var (
		text        strings.Builder
		inGenerated bool // whether quoted lines are from the generated file
	)
	for line := range strings.Lines(printed) {
		gutter, quoted, isQuote := strings.Cut(line, " | ")
		color, number := splitGutter(gutter)
		before, after, names := strings.Cut(line, link.Source+":")
		digits, _ := cutWord(after)
		switch n, _ := strconv.Atoi(digits); {
		case names && n >= 1 && n <= len(lines):
			line, inGenerated = before+h.pass.Source+":"+strconv.Itoa(lines[n-1])+after[len(digits):], true
		case isQuote && inGenerated && number >= 1 && number <= len(lines):
			line = fmt.Sprintf("%s%*d | %s", color, len(gutter)-len(color), lines[number-1], quoted)
		case !isQuote:
			inGenerated = false
		}
		text.WriteString(line)
	}
	return text.String()
}

// splitGutter reads the line number before a quoted line, behind any colour codes.
func splitGutter(gutter string) (color string, number int) {
	color = strings.TrimRight(gutter, " 0123456789")
	number, _ = strconv.Atoi(strings.TrimSpace(gutter[len(color):]))
	return color, number
}

// MayExplain reports whether the precompiled headers could be to blame for a failed compile. A slip
// in the user's own code is then reported at once, and anything else is checked without them.
func (h *Headers) MayExplain(messages []diag.Message) bool {
	elsewhere := func(m diag.Message) bool { return m.Place.File != h.pass.Source }
	errors := slices.DeleteFunc(slices.Clone(messages), func(m diag.Message) bool { return !m.IsError() })
	return len(errors) == 0 || slices.ContainsFunc(errors, func(m diag.Message) bool {
		return elsewhere(m) || slices.ContainsFunc(m.Notes, elsewhere) || m.ID == plugin.NotPrecompilable
	})
}

// MayHaveChanged reports whether the messages could read otherwise without the headers. Those do not keep the order
// in which functions were first used.
func (h *Headers) MayHaveChanged(messages []diag.Message) bool {
	return len(h.chain) > 1 && slices.ContainsFunc(messages, func(m diag.Message) bool {
		return m.ID == "warn_undefined_internal" || m.ID == "warn_undefined_inline"
	})
}

// Files lists the headers that are precompiled, in the order in which they were read.
func (h *Headers) Files() (files []plugin.File) {
	for _, link := range h.chain {
		for _, f := range link.Files {
			files = append(files, plugin.File{Path: f.Path, IsSystem: f.IsSystem})
		}
	}
	return files
}

// Reads gives what a pass that used the headers rests on, beside what it read itself: their files, and the paths
// beside the source that would have come before those.
func (h *Headers) Reads() (sets reads.Sets, missing []string) {
	for _, link := range h.chain {
		sets = append(sets, link.Set)
		if link.To == 0 || h.beginnings[link.To-1].beside != "" {
			continue
		}
		for _, unit := range h.units[link.From:link.To] {
			for _, name := range unit.includes {
				if name.quoted {
					missing = append(missing, paths.From(h.sourceDir(), name.path))
				}
			}
		}
	}
	return sets, missing
}

// Identity is the same wherever the headers stand for the same text. It is empty while a later compile is likely to
// have more of them.
func (h *Headers) Identity() string {
	if !h.Ready() || len(h.chain) == 1 && len(h.units) > 0 && h.caution == chained {
		return ""
	}
	return strings.Join(h.chain.flagsFor(h.pass.Macros), "\x00")
}
