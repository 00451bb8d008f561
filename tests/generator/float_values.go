package generator

import "fmt"

// No constant is a NaN.
func (k *kernel) floatConstant(typ scalar) string {
	switch k.IntN(6) {
	case 0:
		return fmt.Sprintf("(%s)%s%s", typ, pick(k, "", "-"), pick(k, "0.0", "1.0", "0.5", "INFINITY", "1e-40", "1e30", "0x1p31", "0x1p32", "0x1p63", "0x1p64"))
	case 1:
		return fmt.Sprintf("(%s)%d", typ, k.between(-3, 9))
	}
	return fmt.Sprintf("(%s)%.3f%s", typ, k.Float64()*8-3, map[scalar]string{f80: "L", f128: "Q"}[typ])
}

func (k *kernel) floatLeaf(typ scalar) string {
	variables := k.visible(scalar.isFloat)
	switch {
	case k.oneIn(6):
		return k.floatConstant(typ)
	case len(variables) == 0 || k.oneIn(6):
		return fmt.Sprintf("(%s)%s", typ, k.integerLeaf(k.integerType()))
	}
	return fmt.Sprintf("(%s)%s", typ, pick(k, variables...).name)
}

// floatValue gives the same bits wherever it is computed, but for those of a NaN.
func (k *kernel) floatValue(typ scalar, depth int) string {
	if depth == 0 {
		return k.floatLeaf(typ)
	}
	operand := func() string { return k.floatValue(typ, k.between((depth-1)/2, depth-1)) }
	switch k.IntN(11) {
	case 0, 1, 2:
		return fmt.Sprintf("(%s %s %s)", operand(), pick(k, "+", "-"), operand())
	case 3, 4:
		if k.mode.unfused || typ.bits() > 64 {
			return fmt.Sprintf("(%s %s %s)", operand(), pick(k, "*", "/"), operand())
		}
		// A plain product may be fused into a sum, and a quotient may become a product.
		return fmt.Sprintf("__%s%s_rn(%s, %s)", map[scalar]string{f32: "f", f64: "d"}[typ], pick(k, "mul", "div"), operand(), operand())
	case 5:
		return fmt.Sprintf("fma%s(%s, %s, %s)", typ.suffix(), operand(), operand(), operand())
	case 6, 7:
		return fmt.Sprintf("%s%s(%s)", pick(k, "sqrt", "fabs", "floor", "ceil", "trunc", "rint", "round"), typ.suffix(), operand())
	case 8:
		// The sum hides which of two zeros was chosen.
		return fmt.Sprintf("(%s%s(%s, %s) + 0)", pick(k, "fmin", "fmax"), typ.suffix(), operand(), operand())
	case 9:
		return fmt.Sprintf("(%s(%s %s %s) ? %s : -%s)", pick(k, "", "!"), k.floatLeaf(typ), pick(k, "<", "<=", ">", ">=", "==", "!="), operand(), operand(), operand())
	}
	other := pick(k, f32, f64)
	if typ.bits() > 64 {
		other = pick(k, f64, f80, f128)
	}
	return fmt.Sprintf("(%s)%s", typ, k.floatValue(other, depth-1))
}
