package repair

// nvcc lets device code cast a pointer to a narrower integer, and keeps the low bits.
func pointerCast() repair {
	return repair{
		name:    "cast a pointer to a narrow integer in two steps",
		answers: []string{"cast from pointer to smaller type"},
		propose: func(f fault) proposal { return firstOf(f.sites(), castThroughAddress) },
	}
}

func castThroughAddress(site cursor) proposal {
	const address = "__INTPTR_TYPE__" // signed, for a template whose other uses cast a negative float
	if site.is("(") && site.closing().ok() {
		return propose(site.closing().append("(" + address + ")"))
	}
	open := site.next()
	if site.is("reinterpret_cast") {
		open = open.skipAngles()
	}
	if !open.is("(") || !open.closing().ok() {
		return proposal{}
	}
	changes := []change{open.append("(" + address + ")("), open.closing().insert(")")}
	if site.is("reinterpret_cast") {
		changes = append(changes, site.replace("static_cast"))
	}
	return propose(changes...)
}
