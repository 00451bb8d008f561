package lower

// convert writes the body of a conversion. The library knows only double, 128-bit integers and the
// wide formats. Narrower types get there exactly, and come back through a double that is rounded to
// odd, which a second rounding cannot spoil.
func (b *body) convert(op operation) value {
	from, to := b.parameters[0], op.result.element
	if op.result.integerBits() > 128 || op.parameters[0].integerBits() > 128 {
		return value{}
	}
	switch op.name {
	case "bitcast":
		if format(to) == x87 {
			return b.cast("zext", b.cast("bitcast", from, "i80"), "i128")
		}
		return b.cast("bitcast", b.cast("trunc", from, "i80"), to)
	case "sitofp":
		return b.toFloating(b.cast("sext", from, "i128"), "i128", to)
	case "uitofp":
		return b.toFloating(b.cast("zext", from, "i128"), "u128", to)
	}
	from, suffix := b.libraryOperand(from)
	if op.result.integerBits() > 0 {
		signed := op.name == "fptosi" || op.result.integerBits() < 128
		return b.cast("trunc", b.library("i128", "to_"+integerSuffix(signed), suffix, from), to)
	}
	return b.toFloating(from, suffix, to)
}

// libraryOperand widens a floating-point value to a type that the library knows, and names that.
func (b *body) libraryOperand(from value) (value, string) {
	if isWide(from.typ) {
		return from, format(from.typ).suffix()
	}
	return b.cast("fpext", from, "double"), "f64"
}

func (b *body) toFloating(from value, suffix, to string) value {
	switch {
	case isWide(to):
		return b.library(to, "to_"+format(to).suffix(), suffix, from)
	case to == "double":
		return b.library(to, "to_f64", suffix, from)
	}
	return b.cast("fptrunc", b.library("double", "to_odd_f64", suffix, from), to)
}
