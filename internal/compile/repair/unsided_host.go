package repair

// A GPU's pass reads host functions too, for the kernels that they launch. Where "#ifdef __CUDA_ARCH__" gives that pass
// other execution spaces or other code, Clang hides overloads that nvcc sees. The host's pass still checks the function.
func unsidedHost() repair {
	return repair{
		name:    "let this host function see device functions in a GPU's pass",
		answers: append(noViableCallee(), "err_ovl_ambiguous_call", "err_ovl_ambiguous_oper_binary", "err_ovl_ambiguous_oper_unary"),
		lasts:   withHeaders,
		propose: func(f fault) proposal {
			if f.set.IsHost || f.ID == "err_ovl_no_viable_function_in_call" && !f.hasNote("note_ovl_candidate_bad_target") {
				return proposal{}
			}
			return f.markBody(f.InHostFunction, "__WARPCC_READ_UNSIDED")
		},
	}
}

// nvcc lets host code name a device function, as long as it does not call it. The address is that of a stub.
func deviceAddress() repair {
	return repair{
		name:    "give the host a stub of a device function whose address it takes",
		answers: ids("err_ref_bad_target"),
		propose: func(f fault) (p proposal) {
			sites := f.sites()
			if !f.set.IsHost || f.Argument(0) != onDevice || f.Argument(1) != "0" || len(sites) != 1 || !sites[0].isOnlyNamed() {
				return p
			}
			for _, note := range f.Notes {
				if name := declaredName(f.set.cursors(note.Sites, false)); note.ID == "note_previous_decl" && name.isDefinition() && !f.set.isForeign(name) {
					if p = f.markBody(note.Sites[len(note.Sites)-1:], "__WARPCC_READ_AS_STUB"); len(p.changes) > 0 {
						p.changes = append(p.changes, name.qualifiedStart().insert("__host__ "))
					}
				}
			}
			return p
		},
	}
}

// isOnlyNamed reports whether the function at c is not called there.
func (c cursor) isOnlyNamed() bool {
	after := c.next()
	if after.is("<") {
		after = after.skipAngles()
	}
	for open := c.qualifiedStart().prev(); after.is(")") && open.is("("); open = open.prev() {
		after = after.next()
	}
	return c.isWord() && after.ok() && !after.is("(")
}

// Under "#ifdef __CUDA_ARCH__" a host function may hold device code, which nobody compiles.
func sharedOnHost() repair {
	return repair{
		name:    "remove __shared__ from a host function in a GPU's pass",
		answers: ids("err_cuda_host_shared"),
		propose: func(f fault) proposal {
			sites := f.sites()
			if f.set.IsHost || len(f.InHostFunction) == 0 || len(sites) == 0 || !sites[0].is("__shared__") {
				return proposal{}
			}
			return propose(sites[0].replace("__attribute__((__unused__))"))
		},
	}
}

// The same goes for a host variable's initializer, which has no body to mark.
func unsidedInitializer() repair {
	return repair{
		name:    "let a host variable's initializer see a device function in a GPU's pass",
		answers: append(noViableCallee(), "err_ref_bad_target_global_initializer"),
		propose: func(f fault) (p proposal) {
			for _, note := range f.Notes {
				isFromHost := f.ID == "err_ref_bad_target_global_initializer" && f.Argument(0) == onDevice ||
					note.ID == "note_ovl_candidate_bad_target" && note.Argument(3) == onDevice && note.Argument(4) == onHost
				name := declaredName(f.set.cursors(note.Sites, false))
				// The host's pass refuses a function that is __device__ there too.
				if !f.set.IsHost && isFromHost && name.ok() && !f.set.isForeign(name) && !name.isAlwaysForDevice() {
					p.changes = append(p.changes, onBothSides(name)...)
				}
			}
			return p
		},
	}
}

// isAlwaysForDevice reports whether the declaration spells out __device__, and not just after a directive.
func (c cursor) isAlwaysForDevice() bool {
	keyword := c.statementStart().find(c, "__device__")
	return keyword.ok() && !keyword.before().inDirective()
}
