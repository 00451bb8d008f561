// Package depfile reads and writes the make rules that list a compile's headers.
package depfile

import "strings"

// Parse returns the prerequisites of the first rule, as Clang and GCC write it.
func Parse(text string) []string {
	var (
		files    []string
		word     strings.Builder
		inTarget = true
	)
	endWord := func() {
		switch {
		case inTarget:
			inTarget = !strings.HasSuffix(word.String(), ":")
		case word.Len() > 0:
			files = append(files, word.String())
		}
		word.Reset()
	}
	for text != "" {
		rest := strings.TrimLeft(text, `\`)
		backslashes := len(text) - len(rest)
		rest = strings.TrimPrefix(rest, "\r")
		if rest == "" {
			word.WriteString(text[:backslashes])
			break
		}
		next := rest[0]
		text = rest[1:]
		switch next {
		case '\n':
			word.WriteString(strings.Repeat(`\`, max(backslashes-1, 0)))
			endWord()
			if backslashes == 0 {
				return files
			}
		case ' ', '\t':
			// Backslashes before a blank are doubled, and one more protects the blank.
			word.WriteString(strings.Repeat(`\`, backslashes/2))
			if backslashes%2 == 1 {
				word.WriteByte(next)
			} else {
				endWord()
			}
		case '#':
			word.WriteString(strings.Repeat(`\`, max(backslashes-1, 0)) + "#")
		case '$':
			word.WriteString(strings.Repeat(`\`, backslashes) + "$")
			text = strings.TrimPrefix(text, "$")
		default:
			word.WriteString(strings.Repeat(`\`, backslashes))
			word.WriteByte(next)
		}
	}
	endWord()
	return files
}

// Escape protects a file name from make and Ninja.
func Escape(name string) string {
	var escaped strings.Builder
	backslashes := 0
	for _, c := range []byte(name) {
		switch c {
		case ' ', '\t':
			escaped.WriteString(strings.Repeat(`\`, backslashes+1))
		case '#':
			escaped.WriteByte('\\')
		case '$':
			escaped.WriteByte('$')
		}
		backslashes++
		if c != '\\' {
			backslashes = 0
		}
		escaped.WriteByte(c)
	}
	return escaped.String()
}

// Rule says that a target depends on files, the first of which is the source.
type Rule struct {
	Target string // already escaped
	Files  []string
	Phony  bool // add an empty rule for each header, so that make survives its removal
}

// String writes the rule in nvcc's layout, naming each file once.
func (r Rule) String() string {
	var names []string
	seen := make(map[string]bool, len(r.Files))
	for _, file := range r.Files {
		if !seen[file] {
			seen[file] = true
			names = append(names, Escape(file))
		}
	}
	text := r.Target + " : " + strings.Join(names, " \\\n    ") + "\n"
	if r.Phony && len(names) > 1 {
		text += "\n" + strings.Join(names[1:], ":\n\n") + ":\n"
	}
	return text
}
