package repair

import (
	"slices"
	"strings"

	"warpcc/internal/report/diag"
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
		answers: []string{"in __host__ __device__ function", "not allowed in __host__ __device__ functions", "constraint"},
		propose: func(f fault) proposal {
			if slices.ContainsFunc(f.Notes, func(note diag.Message) bool { return strings.HasPrefix(note.Text, "called by") }) {
				return proposal{} // it is inline, and used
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
				case !f.set.IsHost && strings.HasPrefix(f.Text, "reference to __host__ "):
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
		return e.text == "__host__ " && head.token().start <= e.start && e.start < body.token().start
	})
}
