package preamble

import "strings"

const byteOrderMark = "\xef\xbb\xbf"

// directive is one line of the preprocessor's, with its continuations.
type directive struct {
	name       string // such as "include"
	operand    string // the rest, without comments or line splices
	start, end int    // from the "#" to just past the line's end
}

// lexer knows just enough C++ to tell directives from comments, literals and code.
type lexer struct {
	text      string
	at        int
	codeSeen  bool         // whether anything but directives and comments lies behind
	visitWord func(string) // called for each identifier, if set
}

func newLexer(text string) *lexer {
	return &lexer{text: text, at: len(text) - len(strings.TrimPrefix(text, byteOrderMark))}
}

// next returns the next directive.
func (l *lexer) next() (directive, bool) {
	for l.at < len(l.text) {
		switch c := l.text[l.at]; {
		case isBlank(c) || c == '\n':
			l.at++
		case l.skipComment():
		case c == '#':
			return l.directive(), true
		default:
			l.codeSeen = true
			l.restOfLine(nil)
		}
	}
	return directive{}, false
}

func (l *lexer) directive() directive {
	start := l.at
	l.at++
	var line strings.Builder
	l.restOfLine(&line)
	name, operand := cutWord(strings.TrimSpace(line.String()))
	return directive{name: name, operand: strings.TrimSpace(operand), start: start, end: l.at}
}

// restOfLine moves past the end of a logical line, and copies its tokens to kept if that is set.
func (l *lexer) restOfLine(kept *strings.Builder) {
	for l.at < len(l.text) {
		start, token := l.at, ""
		switch c := l.text[l.at]; {
		case c == '\n':
			l.at++
			return
		case c == '\\' && l.skipSplice():
		case c == '/' && l.skipComment():
			token = " "
		case c == '<' && kept != nil && strings.HasPrefix(strings.TrimSpace(kept.String()), "include"):
			l.skipLiteral('>') // a header's name may hold "//"
			token = l.text[start:l.at]
		case c == '"' || c == '\'':
			l.skipLiteral(c)
			token = l.text[start:l.at]
		case isWordByte(c):
			l.skipWord()
			token = l.text[start:l.at]
		default:
			l.at++
			token = l.text[start:l.at]
		}
		if kept != nil {
			kept.WriteString(token)
		}
	}
}

// skipWord moves past an identifier, a number or a raw string.
func (l *lexer) skipWord() {
	start := l.at
	isNumber := l.text[start] <= '9' && l.text[start] >= '0'
	for l.at < len(l.text) && (isWordByte(l.text[l.at]) || isNumber && l.text[l.at] == '\'') {
		l.at++
	}
	word := l.text[start:l.at]
	if rest, quoted := strings.CutPrefix(l.text[l.at:], `"`); quoted && isRawPrefix(word) {
		delimiter, _, _ := strings.Cut(rest, "(")
		_, after, _ := strings.Cut(rest, ")"+delimiter+`"`)
		l.at = len(l.text) - len(after)
	} else if !isNumber && l.visitWord != nil {
		l.visitWord(word)
	}
}

// skipLiteral stops at the line's end too: an apostrophe in "#error don't" opens nothing.
func (l *lexer) skipLiteral(closer byte) {
	for l.at++; l.at < len(l.text) && l.text[l.at] != '\n'; {
		c := l.text[l.at]
		if c == '\\' && l.skipSplice() {
			continue
		}
		l.at++
		if c == closer {
			return
		}
		if c == '\\' && l.at < len(l.text) {
			l.at++
		}
	}
}

func (l *lexer) skipComment() bool {
	switch rest := l.text[l.at:]; {
	case strings.HasPrefix(rest, "/*"):
		_, after, _ := strings.Cut(rest[2:], "*/")
		l.at = len(l.text) - len(after)
	case strings.HasPrefix(rest, "//"):
		for l.at < len(l.text) && l.text[l.at] != '\n' {
			if l.text[l.at] != '\\' || !l.skipSplice() {
				l.at++
			}
		}
	default:
		return false
	}
	return true
}

// skipSplice moves past a backslash that ends a line.
func (l *lexer) skipSplice() bool {
	after, spliced := strings.CutPrefix(strings.TrimLeft(l.text[l.at+1:], " \t\r"), "\n")
	if spliced {
		l.at = len(l.text) - len(after)
	}
	return spliced
}

func cutWord(text string) (word, rest string) {
	end := 0
	for end < len(text) && isWordByte(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' }

func isWordByte(c byte) bool {
	return c == '_' || c == '$' || 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c >= 0x80
}

func isRawPrefix(word string) bool {
	return word == "R" || word == "LR" || word == "uR" || word == "UR" || word == "u8R"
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
