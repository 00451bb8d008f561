package repair

import (
	"iter"
	"slices"
	"strings"

	"warpcc/internal/format/lex"
)

// cursor stands on a token of a file's code, which leaves out the directives, or of one directive.
// Past either end it stands on a token of kind none, so no walk needs a bounds check.
type cursor struct {
	file *File
	run  []token
	at   int
}

func isOneOf(text string, choices ...string) bool { return slices.Contains(choices, text) }

func (c cursor) token() token {
	if c.at < 0 || c.at >= len(c.run) {
		return token{}
	}
	return c.run[c.at]
}

func (c cursor) ok() bool                  { return c.token().Kind != lex.None }
func (c cursor) text() string              { return c.token().Text }
func (c cursor) is(choices ...string) bool { return isOneOf(c.text(), choices...) }
func (c cursor) isWord() bool              { return c.token().Kind == lex.Word }
func (c cursor) isString() bool            { return c.token().Kind == lex.String }
func (c cursor) inDirective() bool         { return len(c.run) > 0 && c.run[0].directive != 0 }
func (c cursor) next() cursor              { c.at++; return c }
func (c cursor) prev() cursor              { c.at--; return c }
func (c cursor) nowhere() cursor           { c.at = len(c.run); return c }

// until visits the tokens from c up to end.
func (c cursor) until(end cursor) iter.Seq[cursor] {
	return func(yield func(cursor) bool) {
		for t := c; t.ok() && t.at < end.at && yield(t); {
			t = t.next()
		}
	}
}

func (c cursor) first() cursor { c.at = 0; return c }

// all visits the tokens from c on.
func (c cursor) all() iter.Seq[cursor] { return c.until(c.nowhere()) }

// find gives the first of the tokens up to end that has one of the spellings.
func (c cursor) find(end cursor, choices ...string) cursor {
	for c := range c.until(end) {
		if c.is(choices...) {
			return c
		}
	}
	return c.nowhere()
}

// spell joins the tokens up to end on one line.
func (c cursor) spell(end cursor) string {
	var text strings.Builder
	for t := range c.until(end) {
		if t.at > c.at && t.prev().token().End < t.token().Start {
			text.WriteByte(' ')
		}
		text.WriteString(t.text())
	}
	return text.String()
}

func (c cursor) opens() bool  { return c.is("(", "[", "{") }
func (c cursor) closes() bool { return c.is(")", "]", "}") }

// enclosing gives the innermost bracket that is open at c.
func (c cursor) enclosing() cursor { c.at -= c.token().before; return c }

// closing gives the bracket that closes the one at c, or the one that is open there.
func (c cursor) closing() cursor { c.at += c.token().after; return c }

// skip steps over a token, or over all that a bracket holds.
func (c cursor) skip() cursor {
	if c.opens() {
		return c.closing().next()
	}
	return c.next()
}

// skipBack is skip in the other direction.
func (c cursor) skipBack() cursor {
	if c.closes() {
		return c.enclosing().prev()
	}
	return c.prev()
}

// skipAngles steps over the template arguments that begin at c.
func (c cursor) skipAngles() cursor {
	for depth := 0; c.ok() && !c.is(";") && !c.closes(); c = c.skip() {
		if c.is("<") {
			depth++
		} else if c.is(">") {
			if depth--; depth == 0 {
				return c.next()
			}
		}
	}
	return c.nowhere()
}

// skipAnglesBack steps back over the template arguments that end at c.
func (c cursor) skipAnglesBack() cursor {
	for depth := 0; c.ok() && !c.is(";") && !c.opens(); c = c.skipBack() {
		if c.is(">") {
			depth++
		} else if c.is("<") {
			if depth--; depth == 0 {
				return c.prev()
			}
		}
	}
	return c.nowhere()
}

func (c cursor) insert(text string) change {
	return change{c.file, edit{start: c.token().Start, end: c.token().Start, text: text}}
}

func (c cursor) append(text string) change {
	return change{c.file, edit{start: c.token().End, end: c.token().End, text: text}}
}

func (c cursor) replace(text string) change {
	return change{c.file, edit{start: c.token().Start, end: c.token().End, text: text}}
}

// remove takes the token and the spaces after it.
func (c cursor) remove() change {
	removal := c.replace("")
	removal.end = len(c.file.original) - len(strings.TrimLeft(c.file.original[removal.end:], " "))
	return removal
}

// removeUntil goes token by token, which leaves the line breaks.
func (c cursor) removeUntil(end cursor) (changes []change) {
	for t := range c.until(end) {
		changes = append(changes, t.remove())
	}
	return changes
}
