package repair

import (
	"slices"
)

// These macros are in dialect/repairs.h.
const (
	inlineOnHost   = "__WARPCC_INLINE_ON_HOST "
	inlineOnDevice = "__WARPCC_INLINE_ON_DEVICE "
)

// Clang compiles a __host__ __device__ function that is not inline for both sides, and stops at a
// call that only one side can make. nvcc compiles it for the GPU only if that uses it, and then lets
// the call pass. As an inline function Clang treats it alike; see the plugin's one_sided_calls.cpp.
func oneSidedCall() repair {
	return repair{
		name:    "compile a function only for a side that uses it",
		answers: ids("err_ref_bad_target", "err_cuda_host_shared", "err_asm_invalid_input_constraint", "err_asm_invalid_output_constraint"),
		propose: func(f fault) proposal {
			if f.hasNote("note_called_by") || f.ID == "err_ref_bad_target" && f.Argument(3) != onBoth {
				return proposal{} // it is inline and used, or has one side only
			}
			return firstOf(f.sites(), func(site cursor) proposal {
				body := site.functionBody()
				if !body.ok() || len(site.braces()) == 0 || site.braces()[0].at != body.at {
					return proposal{}
				}
				head := body.head()
				specifiers := head.skipTemplateHeads()
				if !specifiers.ok() || head.find(body, "inline", "__forceinline__", "static", "constexpr", "__global__").ok() {
					return proposal{}
				}
				switch {
				case !f.set.IsHost && f.ID == "err_ref_bad_target" && f.Argument(0) == onHost:
					return propose(specifiers.insert(inlineOnDevice))
				case f.set.IsHost && wasWidened(head, body):
					return propose(specifiers.insert(inlineOnHost))
				}
				return proposal{}
			})
		},
	}
}

// wasWidened reports whether another repair has brought a function to the host.
func wasWidened(head, body cursor) bool {
	return slices.ContainsFunc(head.file.edits, func(e edit) bool {
		return e.text == "__host__ " && head.token().Start <= e.start && e.start < body.token().Start
	})
}
