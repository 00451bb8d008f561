// Package lex splits CUDA C++ into preprocessing tokens as Clang does, without preprocessing it.
//
// It accepts any text, and reads it as C++17: digits may have separators, and trigraphs mean nothing.
package lex

import (
	"iter"
	"strings"
)

// Kind is a class of tokens.
type Kind uint8

// The kinds. No token has the kind None.
const (
	None Kind = iota
	Word
	Number
	String         // with its prefix; a suffix is a Word of its own
	Character      // likewise
	HeaderName     // in angle brackets; a quoted one is a String
	Symbol         // an operator, a punctuator or a stray byte
	Unclosed       // a quote that its line does not close, with the rest of that line
	DirectiveStart // the "#" that begins a directive
	DirectiveEnd   // the line break that ends it, which is empty at the end of the text
)

// Token is a preprocessing token.
type Token struct {
	Kind       Kind
	AfterSpace bool   // whether blanks or a comment come just before it
	Text       string // without line splices; a digraph is given as what it stands for
	Start, End int    // its bytes
}

// ByteOrderMark is skipped at the start of a text.
const ByteOrderMark = "\xef\xbb\xbf"

// Tokens gives the tokens of a text, those of its directives and inactive branches too.
func Tokens(text string) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{text: text, at: len(text) - len(strings.TrimPrefix(text, ByteOrderMark))}
		var (
			lineIsEmpty, inDirective = true, false
			last, beforeLast         Token
		)
		for {
			t := Token{AfterSpace: s.skipSpace(), Start: s.at}
			if length := breakLength(text[s.at:]); length > 0 || s.at == len(text) {
				s.at += length
				t.Kind, t.Text, t.End = DirectiveEnd, text[t.Start:s.at], s.at
				if inDirective && !yield(t) || length == 0 {
					return
				}
				lineIsEmpty, inDirective = true, false
				continue
			}
			t.Kind, t.Text = s.scan(inDirective && wantsHeaderName(beforeLast, last))
			t.End = s.at
			if lineIsEmpty && t.Text == "#" {
				t.Kind, inDirective = DirectiveStart, true
			}
			if !yield(t) {
				return
			}
			lineIsEmpty, beforeLast, last = false, last, t
		}
	}
}

func wantsHeaderName(beforeLast, last Token) bool {
	switch {
	case beforeLast.Kind == DirectiveStart:
		return last.Text == "include" || last.Text == "include_next" || last.Text == "import" || last.Text == "embed"
	case last.Text == "(":
		return beforeLast.Text == "__has_include" || beforeLast.Text == "__has_include_next" || beforeLast.Text == "__has_embed"
	}
	return false
}

// Lines gives the lines of a text with their breaks, as Clang numbers them: a lone CR ends one too.
func Lines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := text; rest != ""; {
			end := strings.IndexAny(rest, "\r\n")
			if end < 0 {
				end = len(rest)
			}
			end += breakLength(rest[end:])
			if !yield(rest[:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// CountBreaks tells how many lines end in a text.
func CountBreaks(text string) int {
	return strings.Count(text, "\n") + strings.Count(text, "\r") - strings.Count(text, "\r\n")
}

// HasTrigraph reports whether a text would read differently under -std=c++14 or earlier.
func HasTrigraph(text string) bool {
	for {
		at := strings.Index(text, "??")
		if at < 0 || at+2 == len(text) {
			return false
		}
		if strings.IndexByte(`=/'()!<>-`, text[at+2]) >= 0 {
			return true
		}
		text = text[at+1:]
	}
}

// IsWordByte reports whether a byte can be part of an identifier.
func IsWordByte(c byte) bool {
	return c == '_' || c == '$' || 'a' <= c|0x20 && c|0x20 <= 'z' || isDigit(c) || c >= 0x80
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\f' || c == '\v' }

func isBreak(c byte) bool { return c == '\n' || c == '\r' }

// breakLength measures the line break that text starts with.
func breakLength(text string) int {
	switch {
	case text == "" || !isBreak(text[0]):
		return 0
	case strings.HasPrefix(text, "\r\n"):
		return 2
	}
	return 1
}
