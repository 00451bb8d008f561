package repair

// nvcc finds a member function of a dependent base by its name alone. So does Clang, but only to say so.
func dependentMember() repair {
	return repair{
		name:    "call a member of a dependent base through its class",
		answers: ids("err_found_in_dependent_base"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(name cursor) proposal {
				if name.text() != f.Argument(0) {
					return proposal{}
				}
				if braces := name.braces(); len(braces) > 1 && braces[1].head().find(braces[1], "static").ok() {
					if class := braces[0].className(); class.ok() {
						return propose(name.insert(class.text() + "::"))
					}
				}
				return propose(name.insert("this->"))
			})
		},
	}
}

// To nvcc a parameter's name is not yet declared in its own default argument.
func shadowedDefault() repair {
	return repair{
		name:    "name the class of the member that a parameter hides",
		answers: ids("err_param_default_argument_references_param"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(name cursor) proposal {
				classes := name.braces()
				if len(classes) == 0 || !name.prev().is("=") || name.prev().prev().text() != name.text() {
					return proposal{}
				}
				if class := classes[len(classes)-1].className(); class.ok() {
					return propose(name.insert(class.text() + "::"))
				}
				return proposal{}
			})
		},
	}
}
