package repair

// Clang takes a device function's static variable for the host's when it checks the constructor. As a __device__
// variable it can have only a destructor that does nothing.
func staticLocal() repair {
	return repair{
		name:    "say that a device function's static variable is __device__",
		answers: ids("err_ref_bad_target_global_initializer"),
		lasts:   withText,
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(name cursor) proposal {
				keyword := name.statementStart().find(name, "static")
				if f.Argument(0) != onDevice || len(f.InHostFunction) > 0 || !keyword.ok() || !name.functionBody().ok() {
					return proposal{}
				}
				return propose(keyword.append(" __device__ __attribute__((__no_destroy__))"))
			})
		},
	}
}
