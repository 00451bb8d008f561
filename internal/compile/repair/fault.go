package repair

import (
	"slices"

	"warpcc/internal/report/diag"
	"warpcc/plugin"
)

func ids(names ...plugin.ID) []plugin.ID { return names }

// How Clang numbers the execution spaces in a message's arguments.
const (
	onDevice = "0"
	asKernel = "1"
	onHost   = "2"
	onBoth   = "3"
)

// noViableCallee are the errors of a call or an operator for which no overload will do.
func noViableCallee() []plugin.ID {
	return ids("err_ovl_no_viable_function_in_call", "err_ovl_no_viable_member_function_in_call", "err_ovl_no_viable_function_in_init",
		"err_ovl_no_viable_object_call", "err_ovl_no_viable_oper", "err_ovl_no_viable_subscript", "err_ovl_no_viable_conversion_in_cast",
		"err_ovl_no_viable_literal_operator", "err_typecheck_nonviable_condition", "err_deduced_class_template_ctor_no_viable",
		"err_typecheck_invalid_operands")
}

// declaredHere are the notes that point at a declaration.
func declaredHere() []plugin.ID {
	return ids("note_previous_decl", "note_callee_decl", "note_entity_declared_at", "note_declared_at")
}

// inTemplate are the notes of code that is being instantiated.
func inTemplate() []plugin.ID {
	return ids("note_function_template_spec_here", "note_template_member_function_here", "note_template_nsdmi_here",
		"note_template_variable_def_here", "note_template_static_data_member_def_here")
}

// fault is a message, seen from the files that it is about.
type fault struct {
	diag.Message
	set *Set
}

// sites are where the message's token may be written: at its place, or in a macro that expanded there.
func (f fault) sites() []cursor { return f.set.cursors(f.Sites, false) }

// sitesAndParameters adds, for a token that is a macro's argument, where the macro uses it.
func (f fault) sitesAndParameters() []cursor { return f.set.cursors(f.Sites, true) }

// noteSites are the sites of each note of the given kinds.
func (f fault) noteSites(kinds ...plugin.ID) (each [][]cursor) {
	for _, note := range f.Notes {
		if slices.Contains(kinds, note.ID) {
			each = append(each, f.set.cursors(note.Sites, false))
		}
	}
	return each
}

func (f fault) hasNote(kinds ...plugin.ID) bool { return len(f.noteSites(kinds...)) > 0 }

func (f fault) isAboutOneText() bool {
	sites := slices.Clone(f.Sites)
	for _, note := range f.Notes {
		sites = append(sites, note.Sites...)
	}
	return !f.hasNote(inTemplate()...) && !slices.ContainsFunc(sites, func(site plugin.Site) bool { return site.File != sites[0].File })
}

func (s *Set) cursors(sites []plugin.Site, withParameters bool) (found []cursor) {
	for _, site := range sites {
		if file := s.file(site.File); file != nil && (withParameters || !site.IsParameter) {
			if c := file.cursorAt(file.originalOffset(site.Offset)); c.ok() {
				found = append(found, c)
			}
		}
	}
	return found
}

// firstOf tries a repair at each site in turn.
func firstOf(sites []cursor, try func(cursor) proposal) (last proposal) {
	for _, site := range sites {
		p := try(site)
		if p.isNew() {
			return p
		}
		if p.advice != "" {
			last = p
		}
	}
	return last
}
