package ir

import (
	"encoding/hex"
	"slices"
	"strings"
)

// Kind is the class of a token.
type Kind int

// The kinds of token.
const (
	Word        Kind = iota // a keyword, a type or a number
	Label                   // a word or a string that a colon follows, such as a field of a metadata node
	Local                   // %name
	Global                  // @name
	Comdat                  // $name
	Metadata                // !name, !7, !"text", or the mark before a brace
	Attribute               // #3, or the name of a debug record
	String                  // in double quotes
	Punctuation             // one character
	Comment                 // to the end of the line
)

// Token is one piece of a line, with the white space before it.
type Token struct {
	Kind  Kind
	Text  string
	Space string
}

// Tokens is a run of tokens.
type Tokens []Token

// Tokenize splits a line. It accepts any text, and String gives it back less trailing white space.
func Tokenize(line string) Tokens {
	tokens := make(Tokens, 0, len(line)/4)
	for {
		rest := strings.TrimLeft(line, " \t\r\n")
		if rest == "" {
			return tokens
		}
		kind, length := scan(rest)
		tokens = append(tokens, Token{kind, rest[:length], line[:len(line)-len(rest)]})
		line = rest[length:]
	}
}

func scan(text string) (Kind, int) {
	switch text[0] {
	case ';':
		if end := strings.IndexByte(text, '\n'); end >= 0 {
			return Comment, end
		}
		return Comment, len(text)
	case '%':
		return Local, 1 + nameLength(text[1:])
	case '@':
		return Global, 1 + nameLength(text[1:])
	case '$':
		return Comdat, 1 + nameLength(text[1:])
	case '!':
		return Metadata, 1 + nameLength(text[1:])
	case '#':
		return Attribute, 1 + nameLength(text[1:])
	}
	length := nameLength(text)
	switch {
	case length == 0:
		return Punctuation, 1
	case strings.HasPrefix(text[length:], ":"):
		return Label, length + 1
	case text[0] == '"':
		return String, length
	}
	return Word, length
}

// nameLength measures a quoted or a bare name. A quote within a string is always escaped in hex.
func nameLength(text string) int {
	if strings.HasPrefix(text, `"`) {
		if end := strings.IndexByte(text[1:], '"'); end >= 0 {
			return end + 2
		}
		return len(text)
	}
	for i := range len(text) {
		if c := text[i]; (c|0x20 < 'a' || c|0x20 > 'z') && (c < '0' || c > '9') && strings.IndexByte("$._+-", c) < 0 {
			return i
		}
	}
	return len(text)
}

// Value is the name or the text that the token stands for, without its mark, quotes and escapes.
func (t Token) Value() string {
	text := t.Text
	switch t.Kind {
	case Local, Global, Comdat, Metadata, Attribute:
		text = text[1:]
	case Label:
		text = text[:len(text)-1]
	default:
	}
	quoted, ok := strings.CutPrefix(text, `"`)
	if !ok {
		return text
	}
	return unescape(strings.TrimSuffix(quoted, `"`))
}

func unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		if code, err := hex.DecodeString(after[:min(2, len(after))]); err == nil && len(code) == 1 {
			plain.Write(code)
			text = after[2:]
		} else {
			plain.WriteByte('\\')
			text = strings.TrimPrefix(after, `\`)
		}
	}
}

// Quote writes text as an IR string.
func Quote(text string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted = hex.AppendEncode(append(quoted, '\\'), []byte{c})
		} else {
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}

// String joins the tokens with their own white space.
func (t Tokens) String() string {
	var text strings.Builder
	for _, token := range t {
		text.WriteString(token.Space)
		text.WriteString(token.Text)
	}
	return text.String()
}

// Text is String without the leading white space.
func (t Tokens) Text() string { return strings.TrimLeft(t.String(), " \t") }

// At is the text of token i, or nothing if there is no such token.
func (t Tokens) At(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].Text
}

// Index finds the first token with the given text, or returns -1.
func (t Tokens) Index(text string) int {
	return slices.IndexFunc(t, func(token Token) bool { return token.Text == text })
}

// Skip returns the index after token i, and after all that it encloses if it opens a bracket.
func (t Tokens) Skip(i int) int {
	for depth := 0; i < len(t); {
		switch t[i].Text {
		case "(", "[", "{", "<":
			depth++
		case ")", "]", "}", ">":
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return min(i, len(t))
}

// Inside returns what the bracket at i encloses.
func (t Tokens) Inside(i int) Tokens {
	if end := t.Skip(i) - 1; i >= 0 && i < end {
		return t[i+1 : end : end]
	}
	return nil
}

// Split cuts the tokens at each separator that no bracket encloses.
func (t Tokens) Split(separator string) (parts []Tokens) {
	if len(t) == 0 {
		return nil
	}
	start := 0
	for i := 0; i < len(t); i = t.Skip(i) {
		if t[i].Text == separator {
			parts = append(parts, t[start:i:i])
			start = i + 1
		}
	}
	return append(parts, t[start:])
}

// CutType splits the type at the start of an operand from its attributes and its value.
func (t Tokens) CutType() (typ, rest Tokens) {
	end := t.Skip(0)
	if t.At(end) == "addrspace" {
		end = t.Skip(end + 1)
	}
	return t[:end:end], t[end:]
}
