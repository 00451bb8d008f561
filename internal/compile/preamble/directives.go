package preamble

import (
	"iter"
	"strings"

	"warpcc/internal/format/lex"
)

// directive is one line of the preprocessor's, with its continuations.
type directive struct {
	name       string // such as "include"
	operand    string // the rest, without comments or line splices
	start, end int    // from the "#" to just past the line's end
	afterCode  bool   // whether anything but directives and comments comes before it
}

// directives gives those of a text.
func directives(text string) iter.Seq[directive] {
	return func(yield func(directive) bool) {
		var (
			d      directive
			line   []byte
			isOpen bool
		)
		for t := range lex.Tokens(text) {
			switch {
			case t.Kind == lex.DirectiveStart:
				d.start, line, isOpen = t.Start, line[:0], true
			case t.Kind == lex.DirectiveEnd:
				d.name, d.operand = cutWord(string(line))
				d.operand, d.end, isOpen = strings.TrimSpace(d.operand), t.End, false
				if !yield(d) {
					return
				}
			case !isOpen:
				d.afterCode = true
			case t.AfterSpace && len(line) > 0:
				line = append(append(line, ' '), t.Text...)
			default:
				line = append(line, t.Text...)
			}
		}
	}
}

func cutWord(text string) (word, rest string) {
	end := 0
	for end < len(text) && lex.IsWordByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

// headerName is the operand of an include or of __has_include.
type headerName struct {
	path   string
	quoted bool
}

// parseHeaderName reads the <name> or "name" that text starts with.
func parseHeaderName(text string) (headerName, bool) {
	if rest, ok := strings.CutPrefix(text, "<"); ok {
		path, _, closed := strings.Cut(rest, ">")
		return headerName{path: path}, closed
	}
	rest, opened := strings.CutPrefix(text, `"`)
	path, _, closed := strings.Cut(rest, `"`)
	return headerName{path: path, quoted: true}, opened && closed
}
