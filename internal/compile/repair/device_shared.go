package repair

// nvcc lets a local __shared__ variable say __device__ too, which adds nothing.
func deviceShared() repair {
	return repair{
		name:    "remove __device__ from a local __shared__ variable",
		lasts:   withText,
		answers: ids("err_cuda_nonstatic_constdev"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(site cursor) proposal {
				if site.is("__device__") && site.statementStart().find(site.statementEnd(), "__shared__").ok() {
					return propose(site.remove())
				}
				return proposal{}
			})
		},
	}
}
