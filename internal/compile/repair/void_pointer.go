package repair

import "warpcc/plugin"

// nvcc and GCC let a void pointer count bytes.
func voidPointer() repair {
	return repair{
		name:    "count bytes from a void pointer",
		answers: ids("err_typecheck_pointer_arith_void_type"),
		propose: func(f fault) proposal { return firstOf(f.sites(), stepInBytes) },
	}
}

const castAdvice = "cast the pointer to char * first"

func stepInBytes(operator cursor) proposal {
	const marker = " ::__warpcc::__in_bytes() "
	next := operator.next()
	joined := operator.token().End == next.token().Start
	switch {
	case operator.is("+=", "-="):
		return propose(operator.append(marker + "= "))
	case operator.is("++", "--"):
		return stepOnce(operator, operator)
	case !operator.is("+", "-"):
		return advise(castAdvice)
	case joined && next.text() == operator.text():
		return stepOnce(operator, next)
	case joined && next.is("="):
		return propose(next.append(marker + "= "))
	}
	return propose(operator.insert(" " + operator.text() + marker))
}

// stepOnce wraps the operand of the "++" or "--" that has these tokens.
func stepOnce(first, last cursor) proposal {
	start, end := last.next(), last.next()
	if start.isWord() || start.is("(", "*", "::") {
		for end.is("*") {
			end = end.next()
		}
		for end.isWord() || end.is("(", "[", ".", "->", "::") {
			end = end.skip()
		}
	} else {
		start, end = first.prev().postfixStart(), first
	}
	if !start.ok() || start.at >= end.at {
		return advise(castAdvice)
	}
	return propose(start.insert(" ::__warpcc::__by_bytes("), end.prev().append(")"))
}

// postfixStart goes from the last token of an expression such as "a.b[i]" to its first.
func (c cursor) postfixStart() cursor {
	for c.ok() {
		if c.closes() {
			c = c.enclosing()
		}
		before := c.prev()
		switch {
		case before.is(".", "->", "::"):
			c = before.prev()
		case c.is("["), c.is("(") && before.isWord() && !before.is("return", "else", "do"):
			c = before
		default:
			return c
		}
	}
	return c
}

// To them the size of void is 1, too.
func voidSize() repair {
	return repair{
		name:    "give void a size",
		answers: ids("err_sizeof_alignof_incomplete_or_sizeless_type"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(site cursor) proposal {
				open := site
				if !open.is("(") {
					open = site.next()
				}
				if f.Argument(2) != plugin.VoidType || !open.is("(") || !open.prev().is("sizeof") || !open.closing().ok() {
					return proposal{}
				}
				return propose(open.append("::__warpcc::__sized<__typeof__("), open.closing().insert(")>"))
			})
		},
	}
}
