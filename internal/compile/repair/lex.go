package repair

import "strings"

type kind uint8

const (
	none kind = iota // beyond either end of a run of tokens
	word
	number
	literal // a string or a character
	symbol
)

// token is a preprocessing token. Operators other than "::" and "->" are split into single
// characters, which makes ">>" two closing brackets.
type token struct {
	kind      kind
	text      string
	start     int
	directive int // 0 in code; otherwise the same for all the tokens of one directive
}

func (t token) end() int { return t.start + len(t.text) }

const byteOrderMark = "\xef\xbb\xbf"

// lex splits a file without preprocessing it. It accepts any text.
func lex(text string) (tokens []token) {
	var (
		at                    = len(text) - len(strings.TrimPrefix(text, byteOrderMark))
		directive, directives int
		lineIsEmpty           = true
	)
	for at < len(text) {
		rest := text[at:]
		if rest[0] == '\n' {
			at, directive, lineIsEmpty = at+1, 0, true
			continue
		}
		if skipped := spaceLength(rest); skipped > 0 {
			at += skipped
			continue
		}
		if rest[0] == '#' && lineIsEmpty {
			directives++
			directive = directives
		}
		kind, length := scan(rest)
		tokens = append(tokens, token{kind, rest[:length], at, directive})
		at, lineIsEmpty = at+length, false
	}
	return tokens
}

// spaceLength measures the blank, line splice or comment that text starts with.
func spaceLength(text string) int {
	switch {
	case strings.IndexByte(" \t\r\f\v", text[0]) >= 0:
		return 1
	case strings.HasPrefix(text, "/*"):
		_, after, _ := strings.Cut(text[2:], "*/")
		return len(text) - len(after)
	case strings.HasPrefix(text, "//"):
		at := 0
		for at < len(text) && text[at] != '\n' {
			at += max(spliceLength(text[at:]), 1)
		}
		return at
	}
	return spliceLength(text)
}

func spliceLength(text string) int {
	if text[0] != '\\' {
		return 0
	}
	if after, spliced := strings.CutPrefix(strings.TrimLeft(text[1:], " \t\r"), "\n"); spliced {
		return len(text) - len(after)
	}
	return 0
}

func scan(text string) (kind, int) {
	switch c := text[0]; {
	case c == '"' || c == '\'':
		return literal, quotedLength(text)
	case isDigit(c):
		return number, len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return isWordRune(r) || r == '\'' || r == '.' }))
	case isWordRune(rune(c)):
		rest := strings.TrimLeftFunc(text, isWordRune)
		length := len(text) - len(rest)
		if strings.HasPrefix(rest, `"`) && isOneOf(text[:length], "R", "LR", "uR", "UR", "u8R") {
			delimiter, _, _ := strings.Cut(rest[1:], "(")
			_, after, _ := strings.Cut(rest[1:], ")"+delimiter+`"`)
			return literal, len(text) - len(after)
		}
		return word, length
	case strings.HasPrefix(text, "::"), strings.HasPrefix(text, "->"):
		return symbol, 2
	}
	return symbol, 1
}

// quotedLength stops at the line's end too: an apostrophe in "#error don't" opens nothing.
func quotedLength(text string) int {
	at := 1
	for at < len(text) && text[at] != '\n' {
		switch text[at] {
		case text[0]:
			return at + 1
		case '\\':
			at += max(spliceLength(text[at:]), 2)
		default:
			at++
		}
	}
	return min(at, len(text))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWordRune(r rune) bool {
	return r >= 0x80 || r == '_' || r == '$' || isLetter(byte(r)) || isDigit(byte(r))
}
