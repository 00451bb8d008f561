package explain

import (
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
	"warpcc/internal/report/diag"
	"warpcc/internal/target"
)

const backEndPrefix = "error in backend: "

// IsBackEndError reports whether a message of a GPU's pass may be the back end's, which knows no place.
func IsBackEndError(message diag.Message) bool {
	return message.Place.File == "" && (strings.HasPrefix(message.Text, backEndPrefix) ||
		message.Severity == diag.Error && strings.HasPrefix(diag.StripColor(message.Rendered), "error: "))
}

// BackEnd explains an operation that Clang could not lower, given all that Clang printed when it
// failed on the trace's own IR. It reports false if it finds no place.
func (t *Trace) BackEnd(gpu target.Arch, printed string) (diag.Message, bool) {
	messages := diag.Parse(printed)
	i := slices.IndexFunc(messages, IsBackEndError)
	if i < 0 {
		return diag.Message{}, false
	}
	complaint := strings.TrimPrefix(messages[i].Text, backEndPrefix)
	if message, found := t.explainSymbol(complaint); found {
		return message, true
	}
	var function *ir.Entry
	if match := captures(`(?m)^In function: (\S+)|' on function '@(.*)'$`, diag.StripColor(printed)); match != nil {
		function = t.entry(match[0] + match[1])
	}
	sites := t.instructions(function)
	text, isCulprit := readBackEnd(t, complaint)
	var found chain
	for _, at := range sites {
		if isCulprit(at) && !found.reachesKernel() {
			found = t.chain(at)
		}
	}
	if found != nil && function != nil && !found.reachesKernel() {
		found = t.inKernel(found, isCulprit)
	}
	if found == nil {
		found = t.mentioned(complaint)
	}
	if found == nil && function != nil {
		found = t.chainOf(symbolOf(function))
	}
	message := found.report(fmt.Sprintf("cannot compile this for %s: %s", gpu.Real(), text),
		advise("use the CUDA function for this operation, or compile for an architecture that has it"))
	return message, message.Place.Line > 0
}

// inKernel looks for a copy of the operation that was inlined into a kernel.
func (t *Trace) inKernel(alone chain, isCulprit func(site) bool) chain {
	for _, at := range t.instructions(nil) {
		if isCulprit(at) {
			if found := t.chain(at); found.reachesKernel() && found[0].place == alone[0].place {
				return found
			}
		}
	}
	return alone
}

// readBackEnd words a complaint for users, and tells which instructions it may be about.
func readBackEnd(t *Trace, complaint string) (text string, isCulprit func(site) bool) {
	if match := captures(`^Cannot select: intrinsic %(\S+)`, complaint); match != nil {
		return fmt.Sprintf("it has no instruction for '%s'", match[0]), func(at site) bool { return strings.HasPrefix(callee(at), match[0]) }
	}
	if match := captures(`^Cannot select: \w+: (\w+)\S* = ([\w:]+).*?(?::(\d+):(\d+)(?: @\[.*)?)?$`, complaint); match != nil {
		text = fmt.Sprintf("it has no instruction for '%s'", match[1])
		if match[0] != "ch" { // the type of an operation without a result
			text += fmt.Sprintf(" on '%s'", match[0])
		}
		return text, func(at site) bool {
			place := t.index.Locate(at.Attachment("!dbg"))
			return place.Line > 0 && place.Line == number(match[2]) && place.Column == number(match[3])
		}
	}
	// Other complaints name an opcode or a library function, as in "no libcall available for fpow".
	words := strings.FieldsFunc(complaint, func(r rune) bool { return strings.ContainsRune(` "':`, r) })
	return readable(complaint), func(at site) bool {
		intrinsic, _, _ := strings.Cut(strings.TrimPrefix(callee(at), "llvm."), ".")
		return slices.ContainsFunc(words, func(word string) bool {
			isWideAtomic := at.Opcode == "atomicrmw" && at.Operands.Index("i128") >= 0
			return word == at.Opcode && word != "call" || word == "cmpxchg" && isWideAtomic ||
				intrinsic != "" && slices.Contains([]string{intrinsic, "f" + intrinsic, intrinsic + "f"}, word)
		})
	}
}

func callee(at site) string {
	name, _ := at.Callee()
	return strings.TrimPrefix(name, "@")
}
