package generator

import "fmt"

func (k *kernel) integerLeaf(typ scalar) string {
	var names []string
	for _, v := range k.visible(scalar.isInteger) {
		names = append(names, v.name)
	}
	// The innermost variables are the likeliest.
	names = append(names, names[max(len(names)-2, 0):]...)
	if !k.frame().isolated {
		names = append(names, pick(k, "t", "h", "(h >> 29)"))
	}
	if len(names) == 0 || k.oneIn(6) {
		return k.constant(typ)
	}
	return fmt.Sprintf("(%s)%s", typ, pick(k, names...))
}

func (k *kernel) integerValue(typ scalar, depth int) string {
	if depth == 0 {
		return k.integerLeaf(typ)
	}
	return fmt.Sprintf("(%s)(%s)", typ, k.integerOperation(typ, depth-1))
}

func (k *kernel) integerOperation(typ scalar, depth int) string {
	operand, wrapping := func() string { return k.integerValue(typ, k.between(depth/2, depth)) }, typ.wrapping()
	switch k.IntN(14) {
	case 0, 1, 2:
		return fmt.Sprintf("(%s)%s %s %s", wrapping, operand(), pick(k, "+", "-", "*"), operand())
	case 3, 4:
		return fmt.Sprintf("%s %s %s", operand(), pick(k, "&", "|", "^", "^"), operand())
	case 5:
		return k.signedOperation(typ, depth)
	case 6:
		return k.division(typ, operand())
	case 7:
		count := pick(k, fmt.Sprint(k.IntN(typ.bits())), fmt.Sprintf("(%s & %d)", k.integerLeaf(k.integerType()), typ.bits()-1))
		if k.oneIn(2) {
			return operand() + " >> " + count
		}
		return fmt.Sprintf("(%s)%s << %s", wrapping, operand(), count)
	case 8:
		return fmt.Sprintf("(%[1]s)%[2]s << (%[3]s & %[4]d) | (%[1]s)%[2]s >> (-%[3]s & %[4]d)",
			wrapping, k.integerLeaf(typ), k.integerLeaf(u32), wrapping.bits()-1)
	case 9:
		return fmt.Sprintf("%[1]s %[2]s %[3]s ? %[1]s : %[3]s", k.integerLeaf(typ), pick(k, "<", ">"), k.integerLeaf(typ))
	case 10:
		return fmt.Sprintf("%s ? %s : %s", k.test(depth), operand(), operand())
	case 11:
		return fmt.Sprintf("%[2]s < 0 ? -(%[1]s)%[2]s : (%[1]s)%[2]s", wrapping, k.integerLeaf(typ))
	case 12:
		return fmt.Sprintf("%s(%s)%s", pick(k, "~", "-"), wrapping, operand())
	}
	return k.integerValue(k.integerType(), depth+1)
}

// signedOperation has operands that are too narrow for it to overflow, which the optimiser is told.
func (k *kernel) signedOperation(typ scalar, depth int) string {
	wide, left, right := i32, pick(k, i8, u8, i16), pick(k, i8, i16, u16)
	switch typ.bits() {
	case 64:
		wide, left, right = i64, i32, pick(k, i32, u32)
	case 128:
		wide, left, right = i128, i64, pick(k, i64, u64)
	}
	return fmt.Sprintf("(%s)%s %s %s", wide, k.integerValue(left, depth), pick(k, "+", "-", "*"), k.integerValue(right, depth))
}

func (k *kernel) division(typ scalar, dividend string) string {
	operator := pick(k, "/", "%")
	if k.oneIn(2) {
		return fmt.Sprintf("%s %s (%s)%d", dividend, operator, typ, pick(k, 2, 3, 7, 8, 10, 127, -2, -5))
	}
	return fmt.Sprintf("%[1]s == 0 || %[1]s == (%[2]s)-1 ? %[3]s : %[4]s %[5]s %[1]s", k.integerLeaf(typ), typ, k.integerLeaf(typ), dividend, operator)
}

func (k *kernel) test(depth int) string {
	typ := k.integerType()
	switch choice := k.IntN(6); {
	case choice == 0 && depth > 0:
		return fmt.Sprintf("(%s %s %s)", k.test(depth-1), pick(k, "&&", "||", "!="), k.test(depth-1))
	case choice < 3:
		return fmt.Sprintf("((%s & %d) %s 0)", k.integerLeaf(typ), pick(k, 1, 2, 3, 4), pick(k, "==", "!="))
	}
	return fmt.Sprintf("(%s %s %s)", k.integerValue(typ, k.IntN(depth+1)), pick(k, "<", "<=", ">", ">="), k.integerLeaf(typ))
}

// count gives an int from 0 to most, often near a number of copies that unrolling makes. The optimiser
// may know its value, its bound, or neither.
func (k *kernel) count(most int) (text string, isConstant bool) {
	likely := fmt.Sprint(min(most, pick(k, 0, 1, 2, 3, 4, 5, 7, 8, 9, 12, 15, 16, 17, most, most, most, most)))
	switch choice := k.IntN(6); {
	case choice == 0 || k.frame().isolated:
		return likely, true
	case choice == 1:
		return k.parameter("int", "arg", likely), false
	case choice == 2:
		return fmt.Sprintf("(int)((%s + t) %% %d)", k.integerLeaf(u32), most+1), false
	}
	return fmt.Sprintf("((t + %d) %% %s)", k.IntN(most+1), k.parameter("int", "arg", fmt.Sprint(most+1))), false
}
