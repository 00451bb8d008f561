package repair

// nvcc lets device code test a pointer with "> 0". If a template also gives that comparison a
// number, the copy does not compile.
func pointerOrder() repair {
	return repair{
		name:    "compare a pointer with a null pointer, not with a number",
		answers: ids("err_typecheck_ordered_comparison_of_pointer_and_zero"),
		propose: func(f fault) proposal { return firstOf(f.sites(), castZero) },
	}
}

func castZero(site cursor) proposal {
	if !site.is("<", ">") {
		return proposal{}
	}
	right := site.next()
	if right.is("=") {
		right = right.next()
	}
	for _, operand := range []cursor{right, site.prev()} {
		if operand.is("0", "NULL", "nullptr") {
			return propose(operand.insert("(const volatile void *)"))
		}
	}
	return proposal{}
}
