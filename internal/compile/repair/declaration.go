package repair

// variables is a declaration of __shared__ variables.
type variables struct {
	start, end  cursor // end is the semicolon, if there is one
	names       []cursor
	initialized bool
}

// variablesAround reads the declaration that c is in.
func variablesAround(c cursor) (v variables, ok bool) {
	if open := c.enclosing(); open.ok() && !open.is("{") {
		return v, false // a macro's argument
	}
	v.start, v.end = c.statementStart(), c.statementEnd()
	// "struct { ... } name" goes on before the brace.
	if body := v.start.prev(); body.is("}") && v.start.at == c.at {
		v.start = body.enclosing().statementStart()
	}
	var name cursor
	for t := v.start; t.ok() && t.at < v.end.at; {
		switch {
		case t.is("<"):
			t = t.skipAngles()
			continue
		case t.is("__attribute__", "__align__", "alignas", "decltype") && t.next().is("("):
			t = t.next()
		case t.is(","):
			v.names = append(v.names, name)
		case t.is("=", "(", "{") && t.at > c.at:
			v.initialized = true
		case t.isWord():
			name = t
		}
		t = t.skip()
	}
	v.names = append(v.names, name)
	return v, name.ok()
}

func (v variables) find(choices ...string) cursor { return v.start.find(v.end, choices...) }

// mentions lists the later uses of a name, up to the end of the declaration's scope.
func (v variables) mentions(name cursor) (uses []cursor) {
	for c := range v.end.until(v.end.closing()) {
		if c.text() == name.text() && !c.prev().is(".", "->") {
			uses = append(uses, c)
		}
	}
	return uses
}
