package repair

import (
	"slices"

	"warpcc/internal/report/diag"
	"warpcc/plugin"
)

// ProbeWarning is a warning that passes turn on for the sake of a repair. Users never see it.
const ProbeWarning = "nvcc-compat"

const probe plugin.ID = "warn_offload_incompatible_redeclare"

func isProbe(m diag.Message) bool { return m.ID == probe }

// To nvcc, declarations that differ in their execution spaces are of one function, which has them
// all. To Clang they are overloads, one of which has no body, or an error.
func redeclaration() repair {
	return repair{
		name:    "give every declaration of a function all its execution spaces",
		lasts:   withText,
		answers: ids("err_cuda_ovl_target", probe, "err_cuda_unattributed_constexpr_cannot_overload_device"),
		propose: func(f fault) proposal {
			earlier := f.noteSites("note_previous_declaration", "note_cuda_conflicting_device_function_declared_here")
			if len(earlier) == 0 {
				return proposal{}
			}
			if slices.Contains(f.Arguments, asKernel) {
				if f.Argument(0) == onHost {
					return befriendKernel(declaredName(f.sites()))
				}
				return befriendKernel(declaredName(earlier[0]))
			}
			later, first := declaredName(f.sites()), declaredName(earlier[0])
			if !later.ok() || !first.ok() || f.set.isForeign(first) && isProbe(f.Message) || areRivals(first, later) {
				return proposal{}
			}
			if f.set.isForeign(first) || f.Argument(2) == onBoth {
				return propose(onBothSides(later)...)
			}
			if f.Argument(0) == onBoth {
				return propose(onBothSides(first)...)
			}
			return propose(append(onBothSides(first), onBothSides(later)...)...)
		},
	}
}

// befriendKernel mends a declaration with no execution space in a class, where a macro may stand for "friend".
func befriendKernel(name cursor) proposal {
	isFriend := name.statementStart().find(name, "friend").ok() || name.enclosing().is("{") && name.enclosing().opensScope() == classScope
	if !name.ok() || !isFriend || name.spacesOf() != (spaces{}) || name.isDefinition() {
		return proposal{}
	}
	return propose(name.qualifiedStart().insert("__global__ "))
}

// areRivals reports whether both have a body, and so were written as overloads. A member's
// specialization may have one of its own.
func areRivals(first, later cursor) bool {
	start := later.statementStart()
	specializes := start.is("template") && start.next().next().is(">")
	return first.isDefinition() && later.isDefinition() && !specializes
}

// declaredName picks the site that is a function's name in a declaration, and not a macro's argument.
func declaredName(sites []cursor) cursor {
	for i := len(sites) - 1; i >= 0; i-- {
		site, after := sites[i], sites[i].next()
		if after.is("<") && !site.is("operator") {
			after = after.skipAngles()
		}
		if site.is("operator", "~") || site.isWord() && after.is("(") {
			return site
		}
	}
	return cursor{}
}

// onBothSides makes a function __host__ __device__. Repeating what a macro says does no harm.
func onBothSides(name cursor) []change { return addSpaces(name, spaces{host: true, device: true}) }

func addSpaces(name cursor, wanted spaces) (changes []change) {
	has, at := name.spacesOf(), name.qualifiedStart()
	for at.prev().is("#") { // a pasted name
		at = at.prev().prev().prev()
	}
	if written := name.statementStart().find(name, "__host__", "__device__"); written.ok() {
		at = written
	}
	if wanted.host && !has.host && name.needsGPU() {
		changes = append(changes, name.statementStart().skipTemplateHeads().insert(inlineOnHost))
	}
	if wanted.host && !has.host {
		changes = append(changes, at.insert("__host__ "))
	}
	if wanted.device && !has.device && has.host {
		changes = append(changes, at.append(" __device__"))
	} else if wanted.device && !has.device {
		changes = append(changes, at.insert("__device__ "))
	}
	return changes
}

// needsGPU reports whether a definition has code that the host pass would accept, and then fail to
// assemble or link.
func (c cursor) needsGPU() bool {
	specifiers := c.statementStart().skipTemplateHeads()
	if !specifiers.ok() || !c.isDefinition() || specifiers.find(c, "inline", "__forceinline__", "constexpr").ok() {
		return false
	}
	for !c.is("{") {
		c = c.skip()
	}
	return c.find(c.closing(), "threadIdx", "blockIdx", "blockDim", "gridDim", "asm", "__asm__").ok()
}

// Destructors cannot be overloaded, so Clang takes such a definition without a word, and then knows
// only the execution space that it has.
func destructorDefinition() repair {
	return repair{
		name:    "give a destructor's definition the execution spaces of its declaration",
		lasts:   withText,
		answers: ids("err_ref_bad_target"),
		propose: func(f fault) (p proposal) {
			if f.Argument(0) != onHost {
				return p
			}
			for _, sites := range f.noteSites(declaredHere()...) {
				if name := declaredName(sites); name.is("~") && !f.set.isForeign(name) {
					p.changes = widenDestructor(name)
				}
			}
			return p
		},
	}
}

func widenDestructor(tilde cursor) (changes []change) {
	annotated := false
	for c := range tilde.first().all() {
		if !c.is("~") || c.next().text() != tilde.next().text() {
			continue
		}
		if c.prev().is("::") && c.isDefinition() {
			changes = append(changes, onBothSides(c)...)
		}
		for specifier := range c.statementStart().until(c) {
			annotated = annotated || c.prev().isWord() && !specifier.is("virtual", "inline", "__host__")
		}
	}
	if !annotated && !tilde.prev().is("::") {
		return nil
	}
	return changes
}
