package repair

// nvcc and GCC let a void pointer count bytes.
func voidPointer() repair {
	return repair{
		name:    "count bytes from a void pointer",
		answers: ids("err_typecheck_pointer_arith_void_type"),
		propose: func(f fault) proposal { return firstOf(f.sites(), stepInBytes) },
	}
}

func stepInBytes(operator cursor) proposal {
	const marker = " ::__warpcc::__in_bytes() "
	next := operator.next()
	joined := operator.token().End == next.token().Start
	switch {
	case operator.is("+=", "-="):
		return propose(operator.append(marker + "= "))
	case !operator.is("+", "-"), joined && next.text() == operator.text():
		return advise("cast the pointer to char * first")
	case joined && next.is("="):
		return propose(next.append(marker + "= "))
	}
	return propose(operator.insert(" " + operator.text() + marker))
}
