package repair

import (
	"slices"
	"strings"
)

// nvcc passes on a percent sign that names no operand, as in %laneid. Clang wants it doubled.
func asmPercent() repair {
	return repair{
		name:    "double the percent sign of a PTX register",
		lasts:   always,
		answers: ids("err_asm_invalid_escape", "err_asm_invalid_operand_number"),
		propose: func(f fault) proposal {
			p := inAsm(f, func(statement asmStatement) proposal {
				return doublePercents(statement.open.next(), statement.templateEnd, statement.isVerbatim())
			})
			if p.isNew() {
				return p
			}
			// The text comes from a macro, or is the argument of one.
			return firstOf(f.sites(), func(site cursor) proposal {
				if site.isString() && servesOtherCode(site, f.sitesAndParameters()) {
					return advise("write %% for this percent sign, in a string that only inline PTX uses")
				}
				return doublePercents(site, site.next(), false)
			})
		},
	}
}

// servesOtherCode reports whether a string is also used outside asm, through the macro that it is the
// body of, or through the parameter that it is given for.
func servesOtherCode(text cursor, sites []cursor) bool {
	isOutside := func(use cursor) bool { _, inside := asmAround(use); return !inside }
	if name := (cursor{text.file, text.run, 2}); name.inDirective() && name.next().isString() {
		text.file.tokens()
		for use := range (cursor{text.file, text.file.code, 0}).all() {
			if use.text() == name.text() && isOutside(use) && !use.isMacroArgument() {
				return true
			}
		}
	}
	return slices.ContainsFunc(sites, func(parameter cursor) bool {
		if !parameter.inDirective() || !parameter.isWord() || isOutside(parameter) {
			return false
		}
		for use := range (cursor{parameter.file, parameter.run, 3}).skip().all() {
			if use.text() == parameter.text() && isOutside(use) {
				return true
			}
		}
		return false
	})
}

// isMacroArgument goes by the custom of capitals.
func (c cursor) isMacroArgument() bool {
	callee := c.enclosing().prev()
	return callee.isWord() && callee.text() == strings.ToUpper(callee.text())
}

// isVerbatim reports whether the statement certainly has no operands, so that %r1 is a register.
func (s asmStatement) isVerbatim() bool {
	for c := range s.templateEnd.until(s.open.closing()) {
		if !c.is(":", "::", ",", `"memory"`) {
			return false
		}
	}
	return true
}

func doublePercents(start, end cursor, verbatim bool) (p proposal) {
	for c := range start.until(end) {
		if !c.isString() {
			continue
		}
		text := c.text()
		for i := 0; i < len(text)-1; i++ {
			if text[i] != '%' {
				continue
			}
			rest := text[i+1:]
			if rest[0] == '%' {
				i++
			} else if isLonePercent(rest, verbatim) || rest == `"` && c.next().is("#") {
				at := c.token().Start + i
				p.changes = append(p.changes, change{c.file, edit{start: at, end: at, text: "%"}})
			}
		}
	}
	return p
}

// isLonePercent looks at what follows a percent sign, up to the closing quote.
func isLonePercent(rest string, verbatim bool) bool {
	if isDigit(rest[0]) || strings.IndexByte(`[={|}"`, rest[0]) >= 0 {
		return false
	}
	hasModifier := isLetter(rest[0]) && (isDigit(rest[1]) || rest[1] == '[')
	return verbatim || !hasModifier
}
