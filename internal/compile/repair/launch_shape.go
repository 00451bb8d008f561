package repair

// nvcc takes a braced list for the grid or the block of a launch.
func launchShape() repair {
	return repair{
		name:    "name the type of a launch's braced shape",
		lasts:   always,
		answers: ids("err_expected_expression"),
		propose: func(f fault) proposal { return firstOf(f.sites(), nameShapes) },
	}
}

func nameShapes(site cursor) (p proposal) {
	grid := site
	for grid.ok() && !grid.prev().opensLaunch() && !grid.prev().is(";") && !grid.prev().opens() {
		grid = grid.prev().skipBack().next()
	}
	if !site.is("{") || !grid.prev().opensLaunch() {
		return p
	}
	if grid.is("{") {
		p.changes = append(p.changes, grid.insert("dim3"))
	}
	// If that list is not the block, dim3 does not convert to what is due there.
	for c := grid; c.ok() && !c.is(";") && !c.closesLaunch(); c = c.skip() {
		if c.is(",") && c.next().is("{") {
			return propose(append(p.changes, c.next().insert("dim3"))...)
		}
	}
	return p
}

func (c cursor) opensLaunch() bool  { return c.is("<") && c.prev().is("<") && c.prev().prev().is("<") }
func (c cursor) closesLaunch() bool { return c.is(">") && c.next().is(">") && c.next().next().is(">") }
