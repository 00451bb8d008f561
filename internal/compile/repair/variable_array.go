package repair

import "fmt"

// nvcc lets a variable-length array have an initializer, which is nearly always a zero.
func variableArray() repair {
	return repair{
		name:    "zero a variable-length array after its declaration",
		answers: ids("err_variable_object_no_init"),
		propose: func(f fault) proposal { return firstOf(f.sites(), zeroAfterwards) },
	}
}

// zeroing refuses the types whose zero is not all zero bytes, or may run a constructor.
const zeroing = ` static_assert(__is_scalar(__typeof__(%[2]s)) && !__is_member_pointer(__typeof__(%[2]s)), ` +
	`"a variable-length array of this type cannot have an initializer"); __builtin_memset((void *)%[1]s, 0, sizeof %[1]s);`

func zeroAfterwards(site cursor) proposal {
	bracket := site
	if !bracket.is("[") {
		bracket = site.enclosing()
	}
	for bracket.prev().is("]") {
		bracket = bracket.prev().enclosing()
	}
	name := bracket.prev()
	if !bracket.is("[") || !name.isWord() {
		return proposal{}
	}
	initializer, element := bracket, name.text()
	for ; initializer.is("["); initializer = initializer.skip() {
		element += "[0]"
	}
	list := initializer
	if list.is("=") {
		list = list.next()
	}
	value, end := list.next(), list.skip()
	if value.is("0", "0.", "0.0", "0.f", "0.0f", "false", "NULL", "nullptr") {
		value = value.next()
	}
	if !list.is("{") || !value.is("}") || !end.is(";") {
		return advise("declare the array without an initializer and then assign its elements, or use std::vector")
	}
	return propose(append(initializer.removeUntil(end), end.append(fmt.Sprintf(zeroing, name.text(), element)))...)
}
