package repair

// nvcc needs no comma between the operands of inline PTX.
func asmComma() repair {
	return repair{
		name:    "put a comma between asm operands",
		lasts:   always,
		answers: ids("err_expected"),
		propose: func(f fault) proposal {
			sites := f.sites()
			if p := firstOf(sites, missingCommas); p.isNew() || len(sites) == 0 {
				return p
			}
			// One of the two operands comes from a macro.
			site, innermost := sites[0], sites[len(sites)-1]
			statement, ok := asmAround(site)
			if ok && innermost.beginsOperand() && site.prev().at > statement.templateEnd.at && !site.prev().is(",", ":", "::") &&
				site.enclosing().at == statement.open.at {
				return propose(site.prev().append(","))
			}
			return proposal{}
		},
	}
}

func (c cursor) beginsOperand() bool {
	if c.is("[") {
		c = c.skip()
	}
	return c.isString() && c.next().is("(")
}

// missingCommas mends the rest of the list too, of which Clang would report one gap at a time.
func missingCommas(c cursor) (p proposal) {
	for ; c.ok() && !c.closes() && !c.is(";"); c = c.skip() {
		if c.beginsOperand() && c.prev().is(")") && c.prev().skipBack().isString() {
			p.changes = append(p.changes, c.prev().append(","))
		} else if len(p.changes) == 0 {
			break
		}
	}
	return p
}
