package repair

import "strings"

// Of two function templates that differ only in that one takes a pack of template arguments, nvcc chooses the other.
// To Clang they tie, until one has an enable_if attribute. Catch2's test cases with a signature rely on this.
func packTie() repair {
	return repair{
		name:    "prefer this template to the one with a pack",
		answers: ids("err_ovl_ambiguous_call", "err_ovl_ambiguous_member_call"),
		propose: func(f fault) proposal {
			var plain, packed []cursor
			for _, note := range f.Notes {
				if note.ID != "note_ovl_candidate" {
					continue
				}
				name := declaredName(f.set.cursors(note.Sites, false))
				switch arguments := note.Argument(3); {
				case !strings.Contains(arguments, " = ") || !name.next().is("(") || f.set.isForeign(name):
					return proposal{}
				case strings.Contains(arguments, " = <"):
					packed = append(packed, name)
				default:
					plain = append(plain, name)
				}
			}
			if len(plain) != 1 || len(packed) != 1 || !plain[0].isDefinition() || plain[0].parameters() != packed[0].parameters() {
				return proposal{}
			}
			return propose(plain[0].statementStart().skipTemplateHeads().insert(`__attribute__((__enable_if__(true, ""))) `))
		},
	}
}

func (c cursor) parameters() string { return c.next().spell(c.next().skip()) }
