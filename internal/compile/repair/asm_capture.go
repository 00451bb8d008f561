package repair

import (
	"regexp"
	"strconv"
)

// Clang forgets that a generic lambda must capture a variable that it names only as an asm operand.
func asmCapture() repair {
	return repair{
		name:    "name an asm operand before its statement, so that the lambda captures it",
		answers: ids("err_reference_to_local_in_enclosing_context"),
		propose: func(f fault) proposal {
			return inAsm(f, func(statement asmStatement) proposal {
				keyword := statement.open.prev()
				for keyword.isAsmQualifier() {
					keyword = keyword.prev()
				}
				return propose(keyword.insert("switch ((void)__builtin_addressof(" + f.Argument(0) + "), 0) default: "))
			})
		},
	}
}

// nvcc does not look into an asm statement that no instantiation keeps. If one does, ptxas refuses the new text.
func asmMissingOperand() repair {
	return repair{
		name:    "leave an operand that does not exist to ptxas",
		answers: ids("err_asm_invalid_operand_number"),
		lasts:   withText,
		propose: func(f fault) proposal {
			if len(f.InTemplate) == 0 {
				return proposal{}
			}
			return inAsm(f, func(statement asmStatement) (p proposal) {
				for text := range statement.open.until(statement.templateEnd) {
					for _, at := range regexp.MustCompile(`%%|%\d+`).FindAllStringIndex(text.text(), -1) {
						if number, err := strconv.Atoi(text.text()[at[0]+1 : at[1]]); err == nil && number >= len(statement.operands) && text.isString() {
							start := text.token().Start + at[0]
							p.changes = append(p.changes, change{text.file, edit{start: start, end: start, text: "%"}})
						}
					}
				}
				return p
			})
		},
	}
}
