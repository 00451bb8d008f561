package plan

import "strings"

// when gives words if the condition holds.
func when(condition bool, words ...string) []string {
	if condition {
		return words
	}
	return nil
}

func choose(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

// prefixed puts flag before each value, as a word of its own.
func prefixed(flag string, values []string) (words []string) {
	for _, value := range values {
		words = append(words, flag, value)
	}
	return words
}

// glued joins flag to the front of each value.
func glued(flag string, values []string) (words []string) {
	for _, value := range values {
		words = append(words, flag+value)
	}
	return words
}

// frontEnd passes words through Clang's driver.
func frontEnd(words ...string) []string { return prefixed("-Xclang", words) }

// backEnd passes words to LLVM.
func backEnd(words ...string) []string { return prefixed("-mllvm", words) }

func hasAnyPrefix(word string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(word, prefix) {
			return true
		}
	}
	return false
}
