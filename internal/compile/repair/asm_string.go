package repair

import "fmt"

// nvcc's "C" constraint splices a constant string into the instruction. Clang has no such
// constraint, but takes a constant expression for the whole text; see dialect/repairs.h. The
// operand stays, unused, so that the others keep their numbers.
func asmString() repair {
	return repair{
		name:    `splice a "C" operand into the instruction`,
		lasts:   withText,
		answers: ids("err_asm_invalid_input_constraint"),
		propose: func(f fault) proposal {
			if f.Argument(0) != "C" {
				return proposal{}
			}
			if p := inAsm(f, spliceStrings); p.isNew() {
				return p
			}
			return advise(`warpcc takes "C" operands only where the asm statement lists all its operands itself, without macros or #if`)
		},
	}
}

func spliceStrings(statement asmStatement) (p proposal) {
	if !statement.listsAllOperands() {
		return p
	}
	var before, after string
	for index, operand := range statement.operands {
		if !operand.constraint.is(`"C"`) {
			continue
		}
		end := operand.open.closing()
		before += "::__warpcc::__splice("
		after += fmt.Sprintf(", %d, %s)", index, operand.open.spell(end.next()))
		p.changes = append(p.changes, operand.constraint.replace(`"n"`), operand.open.append("sizeof("), end.insert(")"))
	}
	if before != "" {
		p.changes = append(p.changes, statement.open.append("("+before), statement.templateEnd.prev().append(after+")"))
	}
	return p
}

// listsAllOperands reports whether the operands' numbers can be had by counting them.
func (s asmStatement) listsAllOperands() bool {
	end := s.open.closing()
	for c := s.templateEnd; c.at < end.at; c = c.skip() {
		if c.isWord() || c.next().before().token().Start != c.token().Start {
			return false
		}
	}
	return true
}

// A "C" operand may be a static array that is only const, which Clang's constant expressions cannot read.
func asmStringConstant() repair {
	return repair{
		name:    `make the array of a "C" operand constexpr`,
		lasts:   withText,
		answers: ids("err_user_defined_msg_constexpr"),
		propose: func(f fault) proposal {
			for _, sites := range f.noteSites(declaredHere()...) {
				if len(sites) > 0 && sites[0].next().is("[") {
					if qualifier := sites[0].statementStart().find(sites[0], "const"); qualifier.ok() {
						return propose(qualifier.insert("constexpr "))
					}
				}
			}
			return proposal{}
		},
	}
}
