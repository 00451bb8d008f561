package repair

// asmStatement is an inline assembly statement, split at its colons.
type asmStatement struct {
	open, templateEnd cursor // the template lies between them
	operands          []asmOperand
}

// asmOperand is a constraint and the parenthesis that opens its expression.
type asmOperand struct{ constraint, open cursor }

func (c cursor) isAsmKeyword() bool { return c.is("asm", "__asm", "__asm__") }

func (c cursor) isAsmQualifier() bool {
	return c.is("volatile", "__volatile", "__volatile__", "inline")
}

// asmAround finds the statement that holds c or begins there.
func asmAround(c cursor) (asmStatement, bool) {
	if c.isAsmKeyword() {
		for c = c.next(); c.isAsmQualifier(); {
			c = c.next()
		}
		c = c.next()
	}
	for open := c.enclosing(); open.is("("); open = open.enclosing() {
		keyword := open.prev()
		for keyword.isAsmQualifier() {
			keyword = keyword.prev()
		}
		if keyword.isAsmKeyword() && open.closing().ok() {
			return parseAsm(open), true
		}
	}
	return asmStatement{}, false
}

func parseAsm(open cursor) asmStatement {
	end := open.closing()
	statement := asmStatement{open: open, templateEnd: end}
	for c := open.next(); c.at < end.at; c = c.skip() {
		switch {
		case c.at < statement.templateEnd.at && c.is(":", "::"):
			statement.templateEnd = c
		case c.at > statement.templateEnd.at && c.isString() && c.next().is("("):
			statement.operands = append(statement.operands, asmOperand{c, c.next()})
		}
	}
	return statement
}

// inAsm tries a repair on the statement that a message is about.
func inAsm(f fault, try func(asmStatement) proposal) proposal {
	return firstOf(f.sites(), func(site cursor) proposal {
		if statement, ok := asmAround(site); ok {
			return try(statement)
		}
		return proposal{}
	})
}
