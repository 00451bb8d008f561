package preamble

import (
	"strings"

	"warpcc/internal/format/lex"
)

// maxUnits bounds the cache lookups of one pass.
const maxUnits = 200

// unit is a run of leading directives that ends with an include, outside any conditional. A
// precompiled header holds a whole number of units.
type unit struct {
	text     string       // the directives as written, without what lies between them
	lines    []int        // for each line of text, its line in the source
	end      int          // the offset in the source where the compile goes on
	includes []headerName // those that are spelt out
	computed bool         // whether an include's name comes from a macro
	probes   bool         // whether a condition could ask __has_include for a file beside the source
	repeats  bool         // whether it only includes a header that the prelude has
}

// leadingUnits splits the directives that come before a source's first code.
func leadingUnits(source string) []unit {
	var (
		units       []unit
		current     unit
		depth       int
		line, count = 1, 0 // the line that the offset count lies on
	)
	for d := range directives(source) {
		text := source[d.start:d.end]
		isWhole := strings.HasSuffix(text, "\n") || strings.HasSuffix(text, "\r")
		indent := strings.TrimPrefix(source[strings.LastIndexAny(source[:d.start], "\r\n")+1:d.start], "\ufeff")
		if len(units) == maxUnits || d.afterCode || strings.Trim(indent, " \t") != "" || !isWhole || !canMove(d) || lex.HasTrigraph(source[count:d.end]) {
			break
		}
		switch d.name {
		case "if", "ifdef", "ifndef":
			depth++
		case "endif":
			depth--
		case "include":
			current.repeats = current.text == "" && isInPrelude(d.operand)
			if name, ok := parseHeaderName(d.operand); ok {
				current.includes = append(current.includes, name)
			} else {
				current.computed = true
			}
		}
		if depth < 0 {
			break
		}
		current.probes = current.probes || (d.name == "if" || d.name == "elif") && hasCall(d.operand)
		line += lex.CountBreaks(source[count:d.start])
		count = d.start
		for i := range lex.CountBreaks(text) {
			current.lines = append(current.lines, line+i)
		}
		current.text += indent + text // messages quote the whole line
		if depth == 0 && (len(current.includes) > 0 || current.computed) {
			current.end = d.end
			units, current = append(units, current), unit{}
		}
	}
	return units
}

// hasCall errs towards yes, since any macro with arguments could stand for __has_include.
func hasCall(condition string) bool {
	condition = strings.Join(strings.Fields(condition), "")
	return strings.Count(condition, "(") > strings.Count(condition, "defined(")
}

// canMove reports whether a directive means the same in another file and on another line.
func canMove(d directive) bool {
	switch d.name {
	case "define", "undef", "ifdef", "ifndef", "else", "endif", "error":
		return true
	case "include", "if", "elif":
		return !strings.Contains(d.operand, "__LINE__") && !strings.Contains(d.operand, "__FILE")
	default:
		return false
	}
}
