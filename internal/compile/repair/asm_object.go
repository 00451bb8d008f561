package repair

import (
	"warpcc/internal/format/lex"
	"warpcc/plugin"
)

// nvcc converts an object that is an input of inline PTX, such as an integral_constant, to the type
// of its constraint. Clang takes the object's bytes; the plugin's asm_operands.cpp makes that an error.
func asmObject() repair {
	return repair{
		name:    asmObjectName,
		lasts:   always,
		answers: ids(plugin.AsmObject),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(constraint cursor) proposal { return propose(castOperand(constraint)...) })
		},
	}
}

// To some objects for an "n" operand Clang objects before the plugin can.
func asmImmediate() repair {
	return repair{
		name:    asmObjectName,
		lasts:   always,
		answers: ids("err_asm_invalid_type_in_input"),
		propose: func(f fault) proposal { return inAsm(f, castImmediates) },
	}
}

func castImmediates(statement asmStatement) (p proposal) {
	for _, operand := range statement.operands {
		value := operand.open.next()
		if operand.constraint.is(`"n"`) && (value.token().Kind != lex.Number || !value.next().is(")")) {
			p.changes = append(p.changes, castOperand(operand.constraint)...)
		}
	}
	return p
}

const asmObjectName = "convert an asm operand to the type of its constraint"

func castOperand(constraint cursor) []change {
	target := map[string]string{
		`"h"`: "unsigned short", `"r"`: "unsigned", `"l"`: "unsigned long long", `"f"`: "float", `"d"`: "double", `"n"`: "long long",
	}[constraint.text()]
	open := constraint.next()
	if target == "" || !open.is("(") || !open.closing().ok() {
		return nil
	}
	return []change{open.append("(" + target + ")("), open.closing().insert(")")}
}
