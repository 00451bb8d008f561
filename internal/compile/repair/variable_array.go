package repair

import "fmt"

// nvcc lets a variable-length array have an initializer, and zeroes the elements that it leaves out.
func variableArray() repair {
	return repair{
		name:    "fill a variable-length array after its declaration",
		answers: ids("err_variable_object_no_init"),
		propose: func(f fault) proposal { return firstOf(f.sites(), fillAfterwards) },
	}
}

// zeroing refuses the types whose zero is not all zero bytes, or may run a constructor.
const zeroing = ` static_assert(__is_scalar(__typeof__(%[2]s)) && !__is_member_pointer(__typeof__(%[2]s)), ` +
	`"a variable-length array of this type cannot have an initializer"); __builtin_memset((void *)%[1]s, 0, sizeof %[1]s);`

const copying = ` __builtin_memcpy((void *)%[1]s, __leading, sizeof __leading < sizeof %[1]s ? sizeof __leading : sizeof %[1]s); }`

func fillAfterwards(site cursor) proposal {
	bracket := site
	if site.next().is("[") && !site.enclosing().is("[") {
		bracket = site.next()
	} else if !site.is("[") {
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
	zero := fmt.Sprintf(zeroing, name.text(), element)
	switch {
	case !list.is("{") && !list.isString() || !end.is(";") || !name.enclosing().is("{") && !name.inDirective():
		return advise("declare the array without an initializer and then assign its elements, or use std::vector")
	case value.is("}"):
		return propose(append(initializer.removeUntil(end), end.append(zero))...)
	}
	return propose(initializer.insert(fmt.Sprintf(";%s { __typeof__(%s[0]) __leading[] ", zero, name.text())),
		end.append(fmt.Sprintf(copying, name.text())))
}
