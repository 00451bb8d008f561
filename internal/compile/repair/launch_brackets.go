package repair

// nvcc takes "<< <" and ">> >" for a launch's brackets. Visual Studio formats them so, throughout a
// file, and one message mends them all.
func launchBrackets() repair {
	return repair{
		name:    "close up the brackets of a launch",
		lasts:   always,
		answers: ids("err_expected_expression"),
		propose: func(f fault) proposal { return firstOf(f.sites(), joinBrackets) },
	}
}

func joinBrackets(site cursor) (p proposal) {
	if !site.opensLaunch() && !site.prev().prev().closesLaunch() {
		return p
	}
	for c := range site.first().all() {
		if open := c.next().next(); open.opensLaunch() && !c.prev().is("operator") {
			p.changes = append(p.changes, joinThird(c)...)
			p.changes = append(p.changes, joinThird(open.launchEnd())...)
		}
	}
	return p
}

// launchEnd goes from a launch's opening brackets to the first of those that close it.
func (c cursor) launchEnd() cursor {
	for ; c.ok() && !c.is(";") && !c.closes(); c = c.skip() {
		if c.closesLaunch() && !c.next().closesLaunch() {
			return c
		}
	}
	return c.nowhere()
}

func joinThird(first cursor) []change {
	second := first.next()
	third := second.next()
	if !first.ok() || first.token().End != second.token().Start || second.token().End == third.token().Start {
		return nil
	}
	return []change{second.append(third.text()), third.replace("")}
}
