package generator

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// expansion turns one template into C++. A template is C++ with three additions:
//
//	$name            what @let bound to the name, or else an identifier that no other expansion has
//	@(a or b)        one of the texts; @(2..5) is one of the numbers
//	@name(a, b)      a directive; directives.go has them
//
// Text is expanded from left to right. A mistake in a template is a panic, or C++ that does not compile.
type expansion struct {
	*kernel
	suffix string
	bound  map[string]string
}

func (k *kernel) expand(template string) string {
	const letters = 26
	suffix := "_" + strings.Repeat("z", k.expansions/letters) + string(rune('a'+k.expansions%letters))
	k.expansions++
	return (&expansion{k, suffix, map[string]string{}}).text(template)
}

func (e *expansion) text(template string) string {
	var text strings.Builder
	for template != "" {
		first, rest := template[0], template[1:]
		name := rest[:len(rest)-len(strings.TrimLeftFunc(rest, unicode.IsLetter))]
		switch first {
		case '$':
			text.WriteString(e.name(name))
			rest = rest[len(name):]
		case '@':
			rest = rest[len(name)+1:]
			inside, after, _ := cutOutsideBrackets(rest, func(s string) int { return prefixLength(s, ")") })
			text.WriteString(e.directive(name, inside))
			rest = after
		default:
			e.trackScope(first)
			text.WriteByte(first)
		}
		template = rest
	}
	return text.String()
}

func (e *expansion) name(name string) string {
	if value, isBound := e.bound[name]; isBound {
		return value
	}
	return name + e.suffix
}

func (e *expansion) trackScope(character byte) {
	switch frame := e.frame(); character {
	case '{':
		frame.scopes = append(frame.scopes, nil)
	case '}':
		frame.scopes = frame.scopes[:len(frame.scopes)-1]
	}
}

var (
	numberRange = regexp.MustCompile(`^(-?\d+)\.\.(-?\d+)$`)
	orWord      = regexp.MustCompile(`^\sor\s`)
)

func (e *expansion) choice(inside string) string {
	if ends := numberRange.FindStringSubmatch(inside); ends != nil {
		return strconv.Itoa(e.between(number(ends[1]), number(ends[2])))
	}
	var choices []string
	for more := true; more; {
		var choice string
		choice, inside, more = cutOutsideBrackets(inside, func(s string) int { return len(orWord.FindString(s)) })
		choices = append(choices, strings.TrimSpace(choice))
	}
	return e.text(pick(e.kernel, choices...))
}

// arguments are a directive's, not yet expanded.
type arguments struct {
	*expansion
	rest string
}

func (a *arguments) raw() string {
	var first string
	first, a.rest, _ = cutOutsideBrackets(a.rest, func(s string) int { return prefixLength(s, ",") })
	return strings.TrimSpace(first)
}

func (a *arguments) next() string { return strings.TrimSpace(a.text(a.raw())) }
func (a *arguments) typ() scalar  { return scalar(a.next()) }
func (a *arguments) number() int  { return number(a.next()) }

// body expands all that is left, commas included.
func (a *arguments) body() string { return a.text(a.rest) }

func number(text string) int {
	value, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return value
}

func prefixLength(text, prefix string) int {
	if strings.HasPrefix(text, prefix) {
		return len(prefix)
	}
	return 0
}

// cutOutsideBrackets is like strings.Cut. The function gives the length of a separator that starts its text, or 0.
func cutOutsideBrackets(text string, separator func(string) int) (before, after string, found bool) {
	depth := 0
	for at := range len(text) {
		if depth == 0 {
			if length := separator(text[at:]); length > 0 {
				return text[:at], text[at+length:], true
			}
		}
		switch text[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
	}
	return text, "", false
}
