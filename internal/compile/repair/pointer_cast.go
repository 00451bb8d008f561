package repair

import "slices"

// nvcc lets device code cast a pointer to a narrower integer, and keeps the low bits. The first
// step changes nothing for the other types that a template or a macro may give the same cast.
func pointerCast() repair {
	return repair{
		name:    "cast a pointer to a narrow integer in two steps",
		answers: ids("err_bad_reinterpret_cast_small_int"),
		propose: func(f fault) proposal {
			// Innermost first: the use of a macro looks like a cast in function form.
			sites := f.sites()
			slices.Reverse(sites)
			for _, site := range sites {
				if p := castInTwoSteps(site); len(p.changes) > 0 {
					return p
				}
			}
			return proposal{}
		},
	}
}

func castInTwoSteps(site cursor) proposal {
	if site.is("(") && site.closing().ok() {
		return propose(site.closing().append("(::__warpcc::__towards<" + site.next().spell(site.closing()) + ">)"))
	}
	open := site.endOfTypeName()
	if !open.is("(") || !open.closing().ok() {
		return proposal{}
	}
	if site.is("reinterpret_cast") {
		step := "reinterpret_cast<::__warpcc::__reinterpreted_towards" + site.next().spell(open) + ">("
		return propose(site.replace("static_cast"), open.append(step), open.closing().insert(")"))
	}
	return propose(open.append("(::__warpcc::__towards<"+site.spell(open)+">)("), open.closing().insert(")"))
}

// endOfTypeName steps over a name, with its qualifiers and template arguments.
func (c cursor) endOfTypeName() cursor {
	for c.isWord() || c.is("::", "<") {
		if c.is("<") {
			c = c.skipAngles()
		} else {
			c = c.next()
		}
	}
	return c
}
