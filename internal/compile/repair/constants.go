package repair

// nvcc lets a constant expression reach a static member through a reference or "this". If the member is not static,
// the copy does not compile.
func staticThroughObject() repair {
	return repair{
		name: "name a static member through its class",
		propose: func(f fault) (p proposal) {
			for _, sites := range f.noteSites("note_constexpr_function_param_value_unknown", "note_constexpr_this", "note_constexpr_var_init_non_constant") {
				p.changes = append(p.changes, firstOf(sites, throughClass).changes...)
			}
			if f.ID != "err_cuda_vla" {
				return p
			}
			// Clang does not say why a length is no constant.
			return firstOf(f.sites(), func(site cursor) (p proposal) {
				if !site.is("[") {
					site = site.enclosing()
				}
				for c := range site.until(site.closing()) {
					if site.is("[") && !c.is("threadIdx", "blockIdx", "blockDim", "gridDim") && c.next().next().next().is("(") {
						p.changes = append(p.changes, throughClass(c).changes...)
					}
				}
				return p
			})
		},
	}
}

func throughClass(object cursor) proposal {
	access, opening := object.next(), "::__warpcc::__class<decltype("
	if !object.isWord() || !access.is(".", "->") || object.prev().is(".", "->", "::") {
		return proposal{}
	}
	if access.is("->") {
		opening += "*"
	}
	return propose(object.insert(opening), access.replace(")>::"))
}

// nvcc reads a const float in a constant expression, and in a lambda that does not capture it. The plugin sees to those at namespace scope.
func constantFloat() repair {
	return repair{
		name: "make a const float constexpr",
		propose: func(f fault) (p proposal) {
			if !f.hasNote("note_constexpr_ltor_non_constexpr") && f.ID != "err_lambda_impcap" {
				return p
			}
			for _, sites := range f.noteSites(declaredHere()...) {
				p = firstOf(sites, func(name cursor) proposal {
					if start := name.statementStart(); name.next().is("=", "{", "(") && start.find(name, "const").ok() && start.find(name, "float", "double").ok() {
						return propose(start.insert("constexpr "))
					}
					return proposal{}
				})
			}
			return p
		},
	}
}
