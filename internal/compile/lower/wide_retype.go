package lower

import "warpcc/internal/format/ir"

// retypeEntry replaces the wide types and their constants.
func retypeEntry(entry *ir.Entry) {
	retypeLine := func(line *string) {
		if !mentionsWideType(*line) {
			return
		}
		if tokens := ir.Tokenize(*line); hasWideType(tokens) {
			*line = retype(tokens).String()
		}
	}
	retypeLine(&entry.Head)
	for i := range entry.Body {
		retypeLine(&entry.Body[i])
	}
}

func retype(tokens ir.Tokens) ir.Tokens {
	result := make(ir.Tokens, 0, len(tokens))
	// A constant belongs to the last type that was named, even in a phi or after attributes.
	var current format
	for i := 0; i < len(tokens); {
		token, next := tokens[i], i+1
		switch {
		case token.Text == "nofpclass":
			i = tokens.Skip(next)
			continue
		case token.Text == "," && tokens.At(next) == "!nofpclass":
			i += 3
			continue
		case token.Kind != ir.Word:
		case ir.IsFastMathFlag(token.Text):
			i++
			continue
		case isWide(token.Text):
			current, token.Text = format(token.Text), "i128"
		case isNarrowFloat(token.Text):
			current = ""
		case current != "":
			if tokens.At(next) == "(" && isSpecialValue(token.Text) {
				next = tokens.Skip(next)
			}
			if bits := current.parseConstant(tokens[i:next].Text()); bits != nil {
				token.Text = "u0x" + bits.Text(16)
			}
		}
		result, i = append(result, token), next
	}
	return result
}

func isNarrowFloat(typ string) bool {
	return typ == "half" || typ == "bfloat" || typ == "float" || typ == "double"
}
