package options

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// longestName is longer than any option's name, and bounds the search for a near one.
const longestName = 64

func unknownOption(word string) error {
	return fmt.Errorf("unknown option %q%s", word, advice(word))
}

// advice guesses what an unknown option was meant to be.
func advice(word string) string {
	names := Names()
	name, _, _ := strings.Cut(word, "=")
	bare := strings.TrimLeft(name, "-")
	for _, other := range []string{"-" + bare, "--" + bare} {
		if slices.Contains(names, other) {
			return "; did you mean " + other + "?"
		}
	}
	for _, unglued := range []string{"-isystem", "-include", "-MF", "-MT"} {
		if strings.HasPrefix(word, unglued) {
			return "; put a space or = after " + unglued
		}
	}
	if strings.HasPrefix(word, "-Wl,") {
		return "; pass options to the linker with -Xlinker"
	}
	nearest, distance := nearestName(name, names)
	switch {
	case distance <= len(bare)/4:
		return "; did you mean " + nearest + "?"
	case looksLikeHostFlag(word):
		return "; pass options to the host compiler with -Xcompiler"
	case distance <= (len(bare)+1)/2:
		return "; did you mean " + nearest + "?"
	}
	return "; --help lists the options"
}

func nearestName(name string, names []string) (nearest string, distance int) {
	distance = len(name) + 1
	if len(name) > longestName {
		return "", distance
	}
	for _, known := range names {
		if d := levenshtein.ComputeDistance(name, known); d < distance {
			nearest, distance = known, d
		}
	}
	return nearest, distance
}

func looksLikeHostFlag(word string) bool {
	return slices.ContainsFunc([]string{"-f", "-W", "-m", "-ggdb", "-g1", "-g3", "-pthread", "-pedantic", "-pipe", "-static", "-rdynamic"},
		func(prefix string) bool { return strings.HasPrefix(word, prefix) })
}
