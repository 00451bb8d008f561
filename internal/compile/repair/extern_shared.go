package repair

import (
	"slices"
)

// Without relocatable device code, nvcc defines an extern __shared__ variable that is not an
// unsized array: all its declarations name one static variable. Clang refuses the word extern, but
// not a declaration with a linkage specification. The pass then defines it in the PTX.
func externShared() repair {
	return repair{
		name:    externSharedName,
		lasts:   withText,
		answers: ids("err_cuda_extern_shared"),
		propose: func(f fault) proposal { return firstOf(f.sites(), declareWithLinkage) },
	}
}

const (
	externSharedName   = "declare an extern __shared__ variable with a linkage specification"
	externSharedAdvice = "define this variable as __shared__ at namespace scope, without extern; for dynamic shared memory, make it an unsized array"
)

func declareWithLinkage(site cursor) proposal {
	v, ok := variablesAround(site)
	extern := v.find("extern")
	if !ok || !extern.ok() || site.inDirective() {
		return advise(externSharedAdvice)
	}
	braces := site.braces()
	if len(braces) == 0 {
		if extern.at == v.start.at {
			return propose(extern.append(linkageAt(site)))
		}
		return propose(extern.remove(), v.start.insert("extern"+linkageAt(site)+" "))
	}
	// No linkage specification may stand in a function. The declaration there inherits __shared__ from one before it.
	outer, shared := braces[0].head(), v.find("__shared__")
	if !shared.ok() {
		return advise(externSharedAdvice)
	}
	if !v.needsScopeOf(outer) {
		copied := v.start.spell(extern) + " " + extern.next().spell(v.end)
		return propose(outer.insert("extern"+linkageAt(outer)+copied+"; "), shared.remove())
	}
	if slices.ContainsFunc(v.names, isSharedElsewhere) || !v.hasOneInstanceInKernel(braces) {
		return advise(externSharedAdvice)
	}
	return propose(extern.remove())
}

func linkageAt(c cursor) string {
	if open := c.enclosing(); open.prev().is(`"C"`) || c.is("extern") && c.next().is(`"C"`) {
		return ` "C"`
	}
	return ` "C++"`
}

// needsScopeOf reports whether the declaration names a template parameter, or anything else that is
// declared between outer and itself.
func (v variables) needsScopeOf(outer cursor) bool {
	for c := range outer.until(v.start) {
		declares := c.isWord() && c.prev().isWord() && c.next().is(",", ">", "=", "{", ";", ":")
		if use := v.find(c.text()); declares && use.ok() && !slices.ContainsFunc(v.names, func(name cursor) bool { return name.at == use.at }) {
			return true
		}
	}
	return false
}

// hasOneInstanceInKernel reports whether no kernel can meet two instantiations of the function that
// would have shared the variable. Those that give it different types do not compile with nvcc.
func (v variables) hasOneInstanceInKernel(braces []cursor) bool {
	head := braces[0].head()
	if spacesBetween(head, braces[0]).global {
		return true
	}
	for c := range head.until(head.skipTemplateHeads()) {
		if c.isWord() && c.next().is(",", ">", "=") && !c.prev().is("=") && !v.find(c.text()).ok() {
			return false
		}
	}
	return true
}

func isSharedElsewhere(name cursor) bool {
	for c := range name.first().all() {
		if c.at != name.at && c.text() == name.text() && c.statementStart().find(c, "__shared__").ok() {
			return true
		}
	}
	return false
}
