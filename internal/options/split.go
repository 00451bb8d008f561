package options

import (
	"errors"
	"strings"
)

const blanks = " \t\r\n\f\v"

// A splitter cuts text into pieces. nvcc has one such syntax for each place that text comes from.
// None of them expands or runs anything.
type splitter struct {
	separators string
	quotes     string
	keepQuotes bool
	escapes    string // the characters that a backslash escapes; empty means all
	deferred   string // the escaped characters that keep their backslash for a later splitter
	keepEmpty  bool   // whether an empty pair of quotes is a piece
	shellRules bool   // whether quotes limit what a backslash escapes
}

// splitPaths cuts a comma list of names, where a backslash is mostly an ordinary character.
func splitPaths(text string) ([]string, error) {
	return splitter{separators: ",", quotes: `"`, escapes: `,"`}.split(text)
}

// splitText cuts a comma list of macros or of text for a tool, whose quotes belong to the value.
func splitText(text string) ([]string, error) {
	return splitter{separators: ",", quotes: `"`, keepQuotes: true}.split(text)
}

// splitFile cuts an options file into arguments.
func splitFile(text string) ([]string, error) {
	return splitter{separators: blanks, quotes: `"`, deferred: ",", keepEmpty: true}.split(text)
}

// splitVariable cuts an NVCC_*_FLAGS variable into arguments, and changes none of them.
func splitVariable(text string) ([]string, error) {
	return splitter{separators: blanks, quotes: `"`, keepQuotes: true, escapes: `"`, deferred: `"`}.split(text)
}

// splitShell cuts text into words as a POSIX shell does.
func splitShell(text string) ([]string, error) {
	return splitter{separators: blanks, quotes: `"'`, keepEmpty: true, shellRules: true}.split(text)
}

// SplitResponseFile cuts the @file of GCC, Clang or a linker into arguments.
func SplitResponseFile(text string) ([]string, error) { return splitShell(text) }

// splitWords gives the words that a tool gets from -Xcompiler and its kin:
// nvcc cuts the text at commas and pastes the pieces into a shell command.
func splitWords(text string) ([]string, error) {
	pieces, err := splitText(text)
	if err != nil {
		return nil, err
	}
	return splitShell(strings.Join(pieces, " "))
}

// splitTargets cuts a list of architectures. No name holds a bracket or a quote, so they can all go.
func splitTargets(text string) []string {
	return strings.FieldsFunc(text, func(c rune) bool { return strings.ContainsRune(`,[]"'\`+blanks, c) })
}

func (s splitter) split(text string) ([]string, error) {
	var (
		pieces []string
		piece  []byte
		quote  byte // the open quote, or 0
		quoted bool
	)
	flush := func() {
		if len(piece) > 0 || quoted && s.keepEmpty {
			pieces = append(pieces, string(piece))
		}
		piece, quoted = piece[:0], false
	}
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text) && s.canEscape(text[i+1], quote):
			i++
			if has(s.deferred, text[i]) {
				piece = append(piece, c)
			}
			piece = append(piece, text[i])
		case quote == 0 && has(s.quotes, c), quote != 0 && c == quote:
			quote, quoted = quote^c, true
			if s.keepQuotes {
				piece = append(piece, c)
			}
		case quote == 0 && has(s.separators, c):
			flush()
		default:
			piece = append(piece, c)
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is not closed")
	}
	flush()
	return pieces, nil
}

func (s splitter) canEscape(c, quote byte) bool {
	if s.shellRules && quote != 0 {
		return quote == '"' && has("$`\"\\", c)
	}
	return s.escapes == "" || has(s.escapes, c)
}

func has(set string, c byte) bool { return strings.IndexByte(set, c) >= 0 }
