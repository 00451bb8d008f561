// Package explain turns the failures of ptxas, nvlink and Clang's back end into errors at the source
// line. It learns the lines by compiling once more with debug information, so a compile that
// succeeds pays nothing.
package explain

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/report/diag"
)

// mostErrors is how many errors one failure may become, as in Clang.
const mostErrors = 20

// frame is a place in a function, on the way from an operation up to a kernel.
type frame struct {
	function string
	kernel   bool
	place    diag.Place
	library  bool // in code that is not the user's to change
}

func (f frame) String() string {
	if f.kernel {
		return "kernel '" + f.function + "'"
	}
	return "'" + f.function + "'"
}

// chain starts at the operation.
type chain []frame

func (c chain) reachesKernel() bool { return len(c) > 0 && c[len(c)-1].kernel }

// own is the index of the first frame in the user's code, or else of the first with a place.
func (c chain) own() int {
	if i := slices.IndexFunc(c, func(f frame) bool { return !f.library && f.place.Line > 0 }); i >= 0 {
		return i
	}
	return max(0, slices.IndexFunc(c, func(f frame) bool { return f.place.Line > 0 }))
}

// report makes an error at the user's line, with a note for each call that leads there. Calls within
// libraries are left out.
func (c chain) report(text string, advice ...diag.Message) diag.Message {
	if len(c) == 0 {
		return diag.Errorf(diag.Place{}, "%s", text).With(advice...)
	}
	own := c.own()
	message := diag.Errorf(c[own].place, "%s", text)
	if own > 0 && c[0].place.Line > 0 {
		message = message.With(diag.Notef(c[0].place, "it comes from %s, in this library", c[0]))
	}
	if own == len(c)-1 {
		message = message.With(diag.Notef(diag.Place{}, "in %s", c[own]))
	}
	callee := c[own]
	for i, caller := range c[own+1:] {
		if isLast := own+1+i == len(c)-1; caller.library && !isLast || caller == callee {
			continue
		}
		message = message.With(diag.Notef(caller.place, "%s is reached from %s", callee, caller))
		callee = caller
	}
	return message.With(advice...)
}

// reports gathers errors, each once. Code that was inlined fails in every copy; the copy that is
// kept is one that a kernel reaches.
type reports struct {
	messages []diag.Message
	reached  []bool
}

func (r *reports) add(c chain, text string, advice ...diag.Message) {
	message := c.report(text, advice...)
	i := slices.IndexFunc(r.messages, func(m diag.Message) bool { return m.Place == message.Place && m.Text == message.Text })
	switch {
	case i >= 0 && !r.reached[i] && c.reachesKernel():
		r.messages[i], r.reached[i] = message, true
	case i < 0:
		r.keep(message)
		r.reached[len(r.reached)-1] = c.reachesKernel()
	}
}

func (r *reports) keep(message diag.Message) {
	r.messages, r.reached = append(r.messages, message), append(r.reached, false)
}

func (r *reports) isFull() bool { return len(r.messages) >= mostErrors }

func advise(format string, args ...any) diag.Message {
	return diag.Notef(diag.Place{}, format, args...)
}

// Libraries are the directories of headers that are not the user's.
type Libraries []string

func (l Libraries) hold(file string) bool {
	return slices.ContainsFunc(l, func(dir string) bool {
		relative, err := filepath.Rel(dir, file)
		return err == nil && filepath.IsLocal(relative)
	})
}

// captures gives the groups of a pattern's match. Patterns are compiled here, where a compile has
// already failed, to keep them out of warpcc's start.
func captures(pattern, text string) []string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); match != nil {
		return match[1:]
	}
	return nil
}

const mangledPattern = `\b_Z[\w$]+`

// readable rewrites a tool's sentence in Clang's style and the source's names.
func readable(text string) string {
	text = regexp.MustCompile(mangledPattern).ReplaceAllStringFunc(strings.TrimSuffix(strings.TrimSpace(text), "."), diag.Demangle)
	if len(text) > 1 && text[1] >= 'a' && text[1] <= 'z' {
		return strings.ToLower(text[:1]) + text[1:]
	}
	return text
}

func number(text string) int {
	value, _ := strconv.ParseInt(text, 0, 64)
	return int(value)
}

// dynamicCast is what Clang calls for the operator. No GPU has it.
const dynamicCast = "__dynamic_cast"

// adviseUndefined replaces the usual advice for a symbol that the user never wrote.
func adviseUndefined(symbol, usual string) diag.Message {
	switch {
	case symbol == dynamicCast:
		return advise("use static_cast, or a virtual function that tells the type")
	case strings.HasPrefix(symbol, "_ZTV"):
		return advise("it comes with the class's first virtual function that is not inline; for that function, %s", usual)
	default:
		return advise("%s", usual)
	}
}

func undefined(symbol string, isVariable bool) string {
	if symbol == dynamicCast {
		return "dynamic_cast is not available in device code"
	}
	if isVariable {
		return fmt.Sprintf("device variable '%s' is declared but never defined", diag.Demangle(symbol))
	}
	return fmt.Sprintf("device function '%s' is declared but never defined", diag.Demangle(symbol))
}
