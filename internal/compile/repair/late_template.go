package repair

import (
	"slices"
	"strings"

	"warpcc/plugin"
)

const readLate = "__WARPCC_READ_LATE"

// For a GPU nvcc reads a template's body only when it is instantiated, and then sees all that is declared by then.
func lateTemplate() repair {
	return repair{
		name:  "read this template only when it is instantiated",
		lasts: withHeaders,
		propose: func(f fault) proposal {
			function := f.InTemplate
			if slices.Contains(ids("err_not_found_by_two_phase_lookup", "err_typecheck_invalid_operands"), f.ID) &&
				!slices.ContainsFunc(f.set.cursors(f.InInstance, false), f.set.isForeign) {
				function = append(function, f.InInstance...)
			}
			// GCC does read the host's templates, but lets these pass.
			if f.set.IsHost && (len(f.InTemplate) == 0 || f.ID != "err_no_member" && f.ID != "err_typecheck_assign_const" && !strings.Contains(string(f.ID), "incomplete")) {
				return proposal{}
			}
			return f.markBody(function, readLate)
		},
	}
}

// isInLateBody reports whether the error is in a template that is read only when the source comes to use it.
func (f fault) isInLateBody() bool {
	changes := f.markBody(f.InTemplate, readLate).changes
	return len(changes) > 0 && changes[0].file.has(changes[0].edit)
}

// markBody puts one of the marks of dialect/repairs.h on the function that is named at a site.
func (f fault) markBody(name []plugin.Site, mark string) proposal {
	return firstOf(f.set.cursors(name, false), func(name cursor) proposal {
		start := name
		for start.ok() && !start.is("{", ":", "try", ";") && !start.closes() {
			start = start.skip()
		}
		if !start.is("{", ":", "try") {
			return proposal{}
		}
		return propose(start.insert(" "+mark+" "), start.append(" __WARPCC_READ_ON "))
	})
}
