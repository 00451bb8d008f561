package ptx

import (
	"fmt"
	"strings"
)

type tokenKind uint8

const (
	endToken    tokenKind = iota
	nameToken             // add, %r1
	dottedToken           // .shared::cta
	numberToken
	otherToken // punctuation, or a quoted string
)

// scanner holds one token of lookahead. After an error it gives only endToken, so that every loop
// of the parser ends.
type scanner struct {
	source     string
	start, end int // of the token
	line       int
	kind       tokenKind
	text       string
	err        error
}

func (s *scanner) fail(format string, args ...any) {
	if s.err == nil {
		s.err = fmt.Errorf("line %d: %s", s.line, fmt.Sprintf(format, args...))
	}
	s.start, s.end, s.kind, s.text = len(s.source), len(s.source), endToken, ""
}

// next moves on, and returns the text of the token that it leaves.
func (s *scanner) next() string {
	left := s.text
	s.skipSpace()
	s.start = s.end
	s.kind = s.scan()
	s.text = s.source[s.start:s.end]
	return left
}

func (s *scanner) at(offset int) byte {
	if s.end+offset >= len(s.source) {
		return 0
	}
	return s.source[s.end+offset]
}

func (s *scanner) skipSpace() {
	for s.end < len(s.source) {
		switch c := s.at(0); {
		case c == '\n':
			s.line++
			s.end++
		case c <= ' ':
			s.end++
		case c == '/' && s.at(1) == '/':
			s.skipPast("\n")
		case c == '/' && s.at(1) == '*':
			s.end += 2
			s.skipPast("*/")
		default:
			return
		}
	}
}

func (s *scanner) skipPast(closing string) {
	_, rest, _ := strings.Cut(s.source[s.end:], closing)
	end := len(s.source) - len(rest)
	s.line += strings.Count(s.source[s.end:end], "\n")
	s.end = end
}

func (s *scanner) scan() tokenKind {
	if s.end == len(s.source) {
		return endToken
	}
	c := s.at(0)
	s.end++
	switch {
	case isDigit(c):
		s.scanNumber()
		return numberToken
	case c == '.':
		for s.scanWord(); s.at(0) == ':' && s.at(1) == ':'; s.scanWord() {
			s.end += 2
		}
		return dottedToken
	case isWord(c) || c == '%' && isWord(s.at(0)):
		s.scanWord()
		return nameToken
	case c == '"':
		s.skipPast(`"`)
	case (c == '<' || c == '>') && s.at(0) == c:
		s.end++
	}
	return otherToken
}

func (s *scanner) scanWord() {
	for isWord(s.at(0)) {
		s.end++
	}
}

func (s *scanner) scanNumber() {
	s.scanWord()
	if s.at(0) == '.' {
		s.end++
		s.scanWord()
	}
	mantissa := strings.TrimRight(s.source[s.start:s.end], "eE")
	if (s.at(0) == '-' || s.at(0) == '+') && s.start+len(mantissa) == s.end-1 && strings.Trim(mantissa, "0123456789.") == "" {
		s.end++
		s.scanWord()
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isWord(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c == '_' || c == '$' }

func (s *scanner) accept(text string) bool {
	if s.text != text {
		return false
	}
	s.next()
	return true
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.fail("expected %q, found %q", text, s.text)
	}
}

func (s *scanner) name() string {
	if s.kind != nameToken {
		s.fail("expected a name, found %q", s.text)
	}
	return s.next()
}

// skipThrough drops tokens up to and including one.
func (s *scanner) skipThrough(text string) {
	for s.kind != endToken && s.text != text {
		s.next()
	}
	s.expect(text)
}
