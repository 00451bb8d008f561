package run

import (
	"slices"
	"strings"
)

// String prints the command so that a POSIX shell reads the same words back.
func (c Command) String() string {
	words := c.Args
	if len(c.Env) > 0 {
		words = slices.Concat([]string{"env"}, c.Env, c.Args)
	}
	return Join(words)
}

// Join quotes words and puts spaces between them.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Quote protects a word from a POSIX shell. It uses double quotes, as nvcc does, because the
// build tools that parse nvcc's commands know no others.
func Quote(word string) string {
	if word != "" && !strings.ContainsFunc(word, isSpecial) {
		return word
	}
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`, `$`, `\$`, "`", "\\`").Replace(word) + `"`
}

func isSpecial(r rune) bool {
	alphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	return !alphanumeric && !strings.ContainsRune("-_=+/.,:@%", r)
}
