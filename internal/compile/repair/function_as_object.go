package repair

import (
	"strconv"

	"warpcc/plugin"
)

// In device code nvcc converts a function to void * with no cast.
func functionAsObject() repair {
	return repair{
		name:    "cast a function to void *",
		answers: append(noViableCallee(), "err_init_conversion_failed", "err_typecheck_convert_pointer_void_func"),
		propose: func(f fault) proposal {
			if len(f.InHostFunction) > 0 {
				return proposal{}
			}
			return firstOf(f.sites(), func(site cursor) proposal { return castToObject(f.convertedFunction(site)) })
		},
	}
}

// convertedFunction gives the start of the expression that a message would have be a void pointer.
func (f fault) convertedFunction(site cursor) cursor {
	converts := func(message plugin.Tag, from, to int) bool {
		return message.Argument(from) == plugin.FunctionType && message.Argument(to) == plugin.VoidPointerType
	}
	switch {
	case f.ID == "err_typecheck_convert_pointer_void_func" && f.Argument(0) == plugin.VoidPointerType:
		return site.qualifiedStart()
	case f.ID == "err_init_conversion_failed" && converts(f.Tag, 3, 1):
		if site.next().is("=") {
			return site.next().next()
		}
		return site.qualifiedStart()
	case len(f.InInstance) > 0 || !site.next().is("("): // in another instance the cast could choose another overload
		return site.nowhere()
	}
	for _, note := range f.Notes {
		if position, err := strconv.Atoi(note.Argument(6)); err == nil && note.ID == "note_ovl_candidate_bad_conv" && converts(note.Tag, 3, 4) {
			argument := site.next().next()
			for range position - 1 {
				argument = argument.operandEnd().next()
			}
			return argument
		}
	}
	return site.nowhere()
}

func castToObject(start cursor) proposal {
	end := start.operandEnd()
	if !start.prev().is("=", "(", "{", ",", "return") || end.at == start.at {
		return proposal{}
	}
	return propose(start.insert(" (void *)("), end.prev().append(")"))
}

// operandEnd goes to the comma, semicolon or bracket after an expression.
func (c cursor) operandEnd() cursor {
	for c.ok() && !c.is(",", ";") && !c.closes() {
		if after := c.skipAngles(); c.is("<") && after.is(",", ";", ")", "}", "::") {
			c = after
		} else {
			c = c.skip()
		}
	}
	return c
}
