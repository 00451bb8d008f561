package explain

import (
	"slices"
	"strings"
	"unicode"

	"warpcc/internal/format/ir"
	"warpcc/internal/report/diag"
)

// explainSymbol finds the function or variable that PTX cannot express, which the back end does not name.
func (t *Trace) explainSymbol(complaint string) (diag.Message, bool) {
	var (
		isCulprit    func(*ir.Entry) bool
		text, advice string
	)
	switch {
	case strings.HasPrefix(complaint, "Symbol name with unsupported characters"):
		isCulprit, text, advice = hasForeignName, "has a character that names in device code cannot have", "rename it with ASCII letters"
	case strings.HasPrefix(complaint, "Circular dependency found in global variable"):
		isCulprit, text, advice = t.leadsToItself, "has an initializer that leads back to its own address", "set the pointer in a kernel, or from the host"
	default:
		return diag.Message{}, false
	}
	for _, entry := range t.module.Entries {
		if entry.Kind != ir.Variable && entry.Kind != ir.Definition && entry.Kind != ir.Declaration || !isCulprit(entry) {
			continue
		}
		symbol := symbolOf(entry)
		place := t.definition(entry)
		if uses := t.uses[symbol]; place.Line == 0 && len(uses) > 0 {
			place = t.frames(uses[0])[0].place
		}
		if place.Line > 0 {
			return diag.Errorf(place, "'%s' %s", diag.DemangleName(symbol), text).With(advise("%s", advice)), true
		}
	}
	return diag.Message{}, false
}

func hasForeignName(entry *ir.Entry) bool {
	return strings.ContainsFunc(symbolOf(entry), func(r rune) bool { return r > unicode.MaxASCII })
}

func (t *Trace) leadsToItself(variable *ir.Entry) bool {
	holders := []*ir.Entry{variable}
	for i := 0; i < len(holders) && variable.Kind == ir.Variable; i++ {
		for _, use := range t.uses[symbolOf(holders[i])] {
			if use.owner == variable {
				return true
			}
			if use.owner.Kind == ir.Variable && !slices.Contains(holders, use.owner) {
				holders = append(holders, use.owner)
			}
		}
	}
	return false
}
