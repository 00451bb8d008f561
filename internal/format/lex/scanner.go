package lex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// scanner reads a text as if its line splices were gone.
type scanner struct {
	text string
	at   int
}

// pastSplices steps over the backslashes at an offset that end their lines.
func (s *scanner) pastSplices(at int) int {
	for at < len(s.text) && s.text[at] == '\\' {
		end := at + 1
		for end < len(s.text) && isBlank(s.text[end]) {
			end++
		}
		if end == len(s.text) || !isBreak(s.text[end]) {
			break
		}
		at = end + 1
		if at < len(s.text) && isBreak(s.text[at]) && s.text[at] != s.text[end] { // CR LF, and LF CR as well
			at++
		}
	}
	return at
}

// byteAt gives the next byte from an offset on, and the offset after it. The text ends in line breaks.
func (s *scanner) byteAt(at int) (c byte, next int) {
	if at < len(s.text) && s.text[at] != '\\' {
		return s.text[at], at + 1
	}
	if at = s.pastSplices(at); at < len(s.text) {
		return s.text[at], at + 1
	}
	return '\n', at
}

// take moves past some bytes if they come next.
func (s *scanner) take(wanted string) bool {
	at := s.at
	for i := range len(wanted) {
		var c byte
		if c, at = s.byteAt(at); c != wanted[i] {
			return false
		}
	}
	s.at = at
	return true
}

// skipSpace stops at a token or at a line's end, and reports whether it passed more than splices.
func (s *scanner) skipSpace() (skipped bool) {
	for ; ; skipped = true {
		s.at = s.pastSplices(s.at)
		switch c, next := s.byteAt(s.at); {
		case isBlank(c) || c == 0:
			s.at = next
		case c >= utf8.RuneSelf && s.wideBlankLength(s.at) > 0:
			s.at += s.wideBlankLength(s.at)
		case c == '/' && s.take("//"):
			s.skipLine()
		case c == '/' && s.take("/*"):
			s.skipComment()
		default:
			return skipped
		}
	}
}

// wideBlankLength measures a blank beyond ASCII, such as a no-break space.
func (s *scanner) wideBlankLength(at int) int {
	if r, length := utf8.DecodeRuneInString(s.text[at:]); unicode.IsSpace(r) || r == '\u180e' {
		return length
	}
	return 0
}

func (s *scanner) skipLine() {
	for c, next := s.byteAt(s.at); !isBreak(c); c, next = s.byteAt(next) {
		s.at = next
	}
}

func (s *scanner) skipComment() {
	for {
		star := strings.IndexByte(s.text[s.at:], '*')
		if star < 0 {
			s.at = len(s.text)
			return
		}
		if s.at += star + 1; s.take("/") {
			return
		}
	}
}

// since gives the text from an offset on, without its splices.
func (s *scanner) since(start int) string {
	if text := s.text[start:s.at]; strings.IndexByte(text, '\\') < 0 {
		return text
	}
	var text []byte
	for start < s.at {
		var c byte
		c, start = s.byteAt(start)
		text = append(text, c)
	}
	return string(text)
}

// scan moves past one token.
func (s *scanner) scan(wantsHeaderName bool) (Kind, string) {
	start := s.at
	c, next := s.byteAt(start)
	second, _ := s.byteAt(next)
	switch {
	case isDigit(c) || c == '.' && isDigit(second):
		s.skipNumber()
		return Number, s.since(start)
	case s.takeWordPart():
		return s.scanWord(start)
	case c == '"' || c == '\'':
		return s.scanQuoted(start)
	case c == '<' && wantsHeaderName:
		if s.at = next; s.skipThrough('>') {
			return HeaderName, s.since(start)
		}
		s.at = start
	}
	return Symbol, s.scanSymbol()
}

// takeWordPart moves past a byte of an identifier, or the start of a universal character name.
func (s *scanner) takeWordPart() bool {
	c, next := s.byteAt(s.at)
	if IsWordByte(c) && (c < utf8.RuneSelf || s.wideBlankLength(next-1) == 0) {
		s.at = next
		return true
	}
	return c == '\\' && (s.take(`\u`) || s.take(`\U`))
}

func (s *scanner) scanWord(start int) (Kind, string) {
	for s.takeWordPart() { // the condition moves on
	}
	word := s.since(start)
	if quote, _ := s.byteAt(s.at); quote == '"' || quote == '\'' {
		switch word {
		case "L", "u", "U", "u8":
			return s.scanQuoted(start)
		case "R", "LR", "uR", "UR", "u8R":
			if s.take(`"`) {
				return s.scanRaw(word + `"`)
			}
		}
	}
	return Word, word
}

func (s *scanner) skipNumber() {
	start := *s
	isHex := start.take("0x") || start.take("0X")
	for last := byte(0); ; {
		c, next := s.byteAt(s.at)
		switch after, pastAfter := s.byteAt(next); {
		case s.takeWordPart():
		case c == '.', (c == '+' || c == '-') && (last|0x20 == 'e' || last|0x20 == 'p' && isHex):
			s.at = next
		case c == '\'' && IsWordByte(after) && after < utf8.RuneSelf && after != '$':
			s.at = pastAfter
		default:
			return
		}
		last = c
	}
}

func (s *scanner) scanQuoted(start int) (Kind, string) {
	var quote byte
	quote, s.at = s.byteAt(s.at)
	switch closed := s.skipThrough(quote); {
	case !closed: // an apostrophe in "#error don't"
		return Unclosed, s.since(start)
	case quote == '"':
		return String, s.since(start)
	}
	return Character, s.since(start)
}

// skipThrough moves past a closing byte that no backslash escapes, or else to the end of the line.
func (s *scanner) skipThrough(closer byte) bool {
	for escaped := false; ; {
		c, next := s.byteAt(s.at)
		if isBreak(c) {
			return false
		}
		if s.at = next; c == closer && !escaped {
			return true
		}
		escaped = c == '\\' && !escaped
	}
}

// scanRaw begins after the quote. Within a raw string a splice is only text.
func (s *scanner) scanRaw(opening string) (Kind, string) {
	const longestDelimiter = 16
	rest, length := s.text[s.at:], 0
	for length < min(len(rest), longestDelimiter) && rest[length] > ' ' && rest[length] < 0x7f && strings.IndexByte(`()\`, rest[length]) < 0 {
		length++
	}
	kind, closer := String, ")"+rest[:length]+`"`
	if !strings.HasPrefix(rest[length:], "(") { // an error, after which Clang goes on at the next quote
		kind, closer = Unclosed, `"`
	}
	_, after, closed := strings.Cut(rest, closer)
	if !closed {
		kind = Unclosed
	}
	s.at = len(s.text) - len(after)
	return kind, opening + rest[:len(rest)-len(after)]
}

func (s *scanner) scanSymbol() string {
	first := s.text[s.at : s.at+1]
	if ahead := *s; first == "<" && ahead.take("<::") && !ahead.take(":") && !ahead.take(">") {
		s.at++ // as in "vector<::Name>"
		return first
	}
	for _, symbol := range longerSymbols(first[0]) {
		if symbol != "" && s.take(symbol) {
			return meaningOf(symbol)
		}
	}
	s.at++
	return first
}

// longerSymbols lists those of several bytes that begin with one, the longest first.
func longerSymbols(first byte) [6]string {
	switch first {
	case '<':
		return [6]string{"<<<", "<<=", "<<", "<=", "<:", "<%"}
	case '>':
		return [6]string{">>>", ">>=", ">>", ">="}
	case '-':
		return [6]string{"->*", "->", "--", "-="}
	case '%':
		return [6]string{"%:%:", "%:", "%>", "%="}
	case '.':
		return [6]string{"...", ".*"}
	case ':':
		return [6]string{"::", ":>"}
	case '+':
		return [6]string{"++", "+="}
	case '&':
		return [6]string{"&&", "&="}
	case '|':
		return [6]string{"||", "|="}
	case '#':
		return [6]string{"##"}
	case '*':
		return [6]string{"*="}
	case '/':
		return [6]string{"/="}
	case '^':
		return [6]string{"^="}
	case '!':
		return [6]string{"!="}
	case '=':
		return [6]string{"=="}
	}
	return [6]string{}
}

func meaningOf(symbol string) string {
	switch symbol {
	case "<:":
		return "["
	case ":>":
		return "]"
	case "<%":
		return "{"
	case "%>":
		return "}"
	case "%:":
		return "#"
	case "%:%:":
		return "##"
	}
	return symbol
}
