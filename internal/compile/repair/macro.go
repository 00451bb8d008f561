package repair

// withParameterUses adds, for a site that is a macro's whole argument, the uses of that parameter in
// the macro. Clang does not name them, so only a definition in the same file is found.
func withParameterUses(sites []cursor) []cursor {
	if len(sites) != 1 {
		return sites
	}
	argument := sites[0]
	open := argument.enclosing()
	if !open.is("(") || !argument.prev().is("(", ",") || !argument.next().is(",", ")") {
		return sites
	}
	parameter := definitionOf(open.prev()).next().next()
	for c := open.next(); c.at < argument.at; c = c.skip() {
		if c.is(",") {
			parameter = parameter.next().next()
		}
	}
	for use := range parameter.closing().until(parameter.nowhere()) {
		if parameter.isWord() && use.text() == parameter.text() {
			sites = append(sites, use)
		}
	}
	return sites
}

// definitionOf gives a macro's name in the last #define before its use.
func definitionOf(use cursor) (name cursor) {
	all := use.file.tokens()
	for i := 1; i < len(all) && all[i].start < use.token().start; i++ {
		if all[i].directive != 0 && all[i].text == use.text() && all[i-1].text == "define" {
			name = use.file.cursorAt(all[i].start)
		}
	}
	return name
}
