package repair

import "path/filepath"

// nvcc converts an object that is an input of inline PTX, such as an integral_constant, to the type
// of its constraint. Clang takes the object's bytes; the plugin's asm_operands.cpp makes that an error.
func asmObject() repair {
	return repair{
		name:    asmObjectName,
		answers: []string{"needs a cast to the type of its constraint"},
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(constraint cursor) proposal { return propose(castOperand(constraint)...) })
		},
	}
}

// Without the plugin, Clang objects only to an "n" operand, and does not say to which.
func asmImmediate() repair {
	return repair{
		name:    asmObjectName,
		answers: []string{"constraint 'n' expects an integer constant expression", "in asm input for constraint 'n'"},
		propose: func(f fault) proposal {
			p := inAsm(f, castImmediates)
			source := f.set.file(f.set.Source)
			if p.isNew() || source == nil || filepath.Ext(f.Place.File) != ".ll" {
				return p
			}
			// Lowered IR has lost the statement's place. A cast does the source's others no harm.
			for _, t := range source.tokens() {
				if c := source.cursorAt(t.start); c.isAsmKeyword() {
					if statement, ok := asmAround(c); ok {
						p.changes = append(p.changes, castImmediates(statement).changes...)
					}
				}
			}
			return p
		},
	}
}

func castImmediates(statement asmStatement) (p proposal) {
	for _, operand := range statement.operands {
		value := operand.open.next()
		if operand.constraint.is(`"n"`) && (value.token().kind != number || !value.next().is(")")) {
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
