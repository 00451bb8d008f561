package repair

// nvcc converts an object that is given to the "n" constraint, such as an integral_constant, to an
// integer. Clang takes the object's bytes.
func asmImmediate() repair {
	return repair{
		name:    `convert an "n" operand to an integer`,
		answers: []string{"constraint 'n' expects an integer constant expression", "in asm input for constraint 'n'"},
		propose: func(f fault) proposal {
			return inAsm(f, func(statement asmStatement) (p proposal) {
				for _, operand := range statement.operands {
					value := operand.open.next()
					if operand.constraint.is(`"n"`) && (value.token().kind != number || !value.next().is(")")) {
						p.changes = append(p.changes, operand.open.append("static_cast<long long>("), operand.open.closing().insert(")"))
					}
				}
				return p
			})
		},
	}
}
