package repair

// The runtime has a host and a device template of each of these names. Clang cannot choose between
// them without a call, so the host's gets a name of its own; see dialect/repairs.h.
func runtimeTemplate() repair {
	return repair{
		name:  "name the host's template of a runtime function",
		lasts: withText,
		answers: append(noViableCallee(), "err_addr_ovl_ambiguous", "err_addr_ovl_no_viable", "err_addr_ovl_not_func_ptrref", "err_ovl_unresolvable",
			"err_bad_cstyle_cast_overload", "err_bad_reinterpret_cast_overload", "err_bad_static_cast_overload", "err_auto_var_deduction_failure"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(site cursor) (p proposal) {
				for c := range site.until(site.statementEnd()) {
					if c.isTwoSidedTemplate() && c.next().is("<") && !c.next().skipAngles().is("(") {
						p.changes = append(p.changes, c.insert("__warpcc::__host::"))
					}
				}
				return p
			})
		},
	}
}

func (c cursor) isTwoSidedTemplate() bool {
	return c.is("cudaMalloc", "cudaFuncGetAttributes", "cudaOccupancyMaxActiveBlocksPerMultiprocessor",
		"cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags")
}
