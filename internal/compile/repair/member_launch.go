package repair

import "strings"

// Clang takes a launch in a default member initializer for one from device code.
func memberLaunch() repair {
	return repair{
		name:    "move a launch in a member's initializer into a host lambda",
		answers: ids("err_cuda_device_kernel_launch_require_rdc", "err_cuda_device_kernel_launch_not_supported"),
		lasts:   withText,
		propose: func(f fault) proposal { return firstOf(f.sites(), launchInLambda) },
	}
}

func launchInLambda(brackets cursor) proposal {
	kernel := brackets.prev()
	if kernel.is(">") {
		kernel = kernel.skipAnglesBack()
	}
	arguments := brackets
	for arguments.ok() && (!arguments.is("(") || !strings.HasSuffix(arguments.file.original[:arguments.prev().token().End], ">>>")) {
		arguments = arguments.skip()
	}
	if !kernel.isWord() || !arguments.closing().ok() || len(brackets.braces()) == 0 || brackets.functionBody().ok() {
		return proposal{}
	}
	return propose(kernel.qualifiedStart().insert("[&]() __host__ { "), arguments.closing().append("; }()"))
}
