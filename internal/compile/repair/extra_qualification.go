package repair

// nvcc lets a member be declared with its class's name before it.
func extraQualification() repair {
	return repair{
		name:    "remove the class's name from its member's declaration",
		lasts:   withText,
		answers: ids("err_member_extra_qualification"),
		propose: func(f fault) proposal {
			return firstOf(f.sites(), func(name cursor) proposal { return propose(name.qualifiedStart().removeUntil(name)...) })
		},
	}
}
