package repair

import "strings"

// nvcc passes on a percent sign that names no operand, as in %laneid. Clang wants it doubled.
func asmPercent() repair {
	return repair{
		name:    "double the percent sign of a PTX register",
		answers: []string{"invalid % escape in inline assembly string", "invalid operand number in inline asm string"},
		propose: func(f fault) proposal {
			p := inAsm(f, func(statement asmStatement) proposal {
				return doublePercents(statement.open.next(), statement.templateEnd, statement.isVerbatim())
			})
			if p.isNew() {
				return p
			}
			// The text comes from a macro, or is the argument of one.
			return firstOf(f.sites(), func(site cursor) proposal { return doublePercents(site, site.next(), false) })
		},
	}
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
				at := c.token().start + i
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
