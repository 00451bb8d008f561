package repair

// What follows finds C++'s larger parts from tokens alone. Macros can mislead it, so a repair that
// rests on it must fail to compile where it guessed wrong, not change the meaning.

// qualifiedStart goes from a name to the start of the qualifiers before it.
func (c cursor) qualifiedStart() cursor {
	if c.prev().is("~") {
		c = c.prev()
	}
	for {
		if c.prev().is("template") && c.prev().prev().is("::") {
			c = c.prev()
		}
		if !c.prev().is("::") {
			return c
		}
		scope := c.prev().prev()
		switch {
		case scope.is(">"):
			scope = scope.skipAnglesBack()
		case scope.is(")"):
			scope = scope.skipBack() // decltype(x)::
		}
		if !scope.isWord() || scope.is("return", "void", "int", "float", "double", "bool", "const") {
			return c.prev()
		}
		c = scope
	}
}

// statementStart goes to the first token of the declaration or statement that c is in. The brackets
// around c must be braces.
func (c cursor) statementStart() cursor {
	for {
		before := c.prev()
		if !before.ok() || before.is(";", "{", "}") || before.is(":") && before.endsLabel() || before.endsMacroName() {
			return c
		}
		if c = before; c.closes() {
			if c = c.enclosing(); !c.ok() {
				return c.next()
			}
		}
	}
}

func (c cursor) endsLabel() bool {
	return c.prev().is("public", "protected", "private", "default") || c.prev().prev().is("case")
}

// endsMacroName reports whether a macro's body begins after c.
func (c cursor) endsMacroName() bool {
	name := c
	if c.is(")") {
		name = c.skipBack()
		if name.token().End != name.next().token().Start {
			return false
		}
	}
	return c.inDirective() && name.at == 2 && name.prev().is("define")
}

// statementEnd goes to the semicolon, or past the end of a macro that leaves it to its user.
func (c cursor) statementEnd() cursor {
	for c.ok() && !c.is(";") && !c.closes() {
		c = c.skip()
	}
	return c
}

// skipTemplateHeads goes from the start of a declaration to its specifiers.
func (c cursor) skipTemplateHeads() cursor {
	for {
		switch {
		case c.is("template") && c.next().is("<"):
			c = c.next().skipAngles()
		case c.is("template"), c.is("extern") && c.next().is("template"):
			c = c.next()
		case c.is("extern") && c.next().isString():
			c = c.next().next()
		case c.is("[") && c.next().is("["):
			c = c.skip()
		default:
			return c
		}
	}
}

// scope is what a brace opens.
type scope uint8

const (
	namespaceScope scope = iota
	classScope
	blockScope
)

// head gives the first token of what comes before an opening brace.
func (c cursor) head() cursor {
	start := c.statementStart()
	// A constructor's member initialisers may have braces of their own.
	for start.prev().is("}") && (start.is(",") || start.at == c.at && start.prev().enclosing().prev().isWord()) {
		start = start.prev().enclosing().statementStart()
	}
	return start
}

func (c cursor) opensScope() scope {
	head := c.head()
	if head.find(c, "namespace").ok() && !head.find(c, "using").ok() || c.prev().isString() && c.prev().prev().is("extern") {
		return namespaceScope
	}
	if head.skipTemplateHeads().is("struct", "class", "union", "typedef") && !c.prev().is(")") {
		return classScope
	}
	return blockScope
}

// braces lists the braces that are open at c within its namespace, the outermost first.
func (c cursor) braces() (open []cursor) {
	for c = c.enclosing(); c.ok(); c = c.enclosing() {
		if !c.is("{") {
			continue
		}
		if c.opensScope() == namespaceScope {
			break
		}
		open = append([]cursor{c}, open...)
	}
	return open
}

// functionBody gives the brace that opens the outermost function around c.
func (c cursor) functionBody() cursor {
	for _, brace := range c.braces() {
		if brace.opensScope() == blockScope {
			return brace
		}
	}
	return c.nowhere()
}

// spaces are the execution spaces that a declaration spells out. Macros may hide more.
type spaces struct{ host, device, global bool }

func spacesBetween(start, end cursor) spaces {
	return spaces{start.find(end, "__host__").ok(), start.find(end, "__device__").ok(), start.find(end, "__global__").ok()}
}

// spacesOf reads the declaration whose name is at c.
func (c cursor) spacesOf() spaces { return spacesBetween(c.statementStart(), c) }

// isDefinition reports whether the function whose name is at c has a body there.
func (c cursor) isDefinition() bool {
	for c.ok() && !c.is(";", "{") {
		c = c.skip()
	}
	return c.is("{")
}

// className gives the name of the class whose body opens at c.
func (c cursor) className() cursor {
	keyword := c.head().skipTemplateHeads()
	if !keyword.is("struct", "class") || !keyword.next().next().is("{", ":", "<") {
		return c.nowhere()
	}
	return keyword.next()
}
