// Package lower rewrites a GPU's IR, between Clang's front end and its back end, into what the back
// end can compile. Each pass has a file, and sees the IR before it is optimised.
package lower

import (
	"slices"
	"strings"

	"warpcc/internal/format/ir"
	"warpcc/internal/target"
)

// libraryPrefix starts the names of the device library's functions.
const libraryPrefix = "__warpcc_"

// Finding is something that a pass has to tell the user.
type Finding struct {
	Text    string
	Warning string      // NAME in -Wno-NAME; empty for an error
	Node    string      // the !dbg node of the instruction; empty in IR without line tables
	Place   ir.Location // instead of Node, where the pass knows it
}

// Options are the choices of a compile that bear on lowering.
type Options struct {
	GPU             target.Arch
	LongDoubleBits  int  // of the host's format: 64, 80 or 128
	FastLongDouble  bool // compute it in double
	FuseMultiplyAdd bool
}

// Outcome is what lowering found, and which parts of the device library the module now needs.
type Outcome struct {
	Findings             []Finding
	CallsMath, CallsWide bool
	Unfinished           bool // the module must be optimised and then given to Finish
}

// Pass is one rewrite.
type Pass struct {
	// Symbols are the prefixes of the variables and undefined functions that call for the pass. The
	// plugin sends a module through this package only if it has such a name, an annotation that
	// starts with "warpcc.", or a wide type. The pass may also be run on a module that has none.
	Symbols []string
	Run     func(*ir.Module) []Finding
}

// passes run in this order. The wide types are lowered after them, so they may still use those types.
func passes(options Options) []Pass {
	return []Pass{
		relocatable(),
		deviceLaunches(),
		functionAttributes(options.GPU),
		builtinMath(),
	}
}

// Symbols lists the prefixes of every pass, and that of the device library.
func Symbols() []string {
	symbols := []string{libraryPrefix}
	for _, pass := range passes(Options{}) {
		symbols = append(symbols, pass.Symbols...)
	}
	return slices.Compact(symbols)
}

// Run applies every pass.
func Run(module *ir.Module, options Options) (outcome Outcome) {
	for _, pass := range passes(options) {
		outcome.Findings = append(outcome.Findings, pass.Run(module)...)
	}
	outcome.Findings = slices.Concat(outcome.Findings, wideLiterals(module, options), narrowPrintf(module))
	dropAnnotations(module)
	for function := range module.All(ir.Declaration) {
		outcome.CallsMath = outcome.CallsMath || strings.HasPrefix(function.Name, "@"+libraryPrefix)
	}
	outcome.Unfinished = options.FastLongDouble && narrowLongDouble(module, formatOf(options.LongDoubleBits))
	if options.FuseMultiplyAdd {
		allowFusion(module)
	}
	if !outcome.Unfinished {
		outcome.Finish(module)
	}
	return outcome
}

// Finish takes the wide types out of the module.
func (o *Outcome) Finish(module *ir.Module) {
	callsWide, findings := lowerWideTypes(module)
	o.CallsWide, o.Unfinished, o.Findings = callsWide, false, append(o.Findings, findings...)
}

func errorAt(in ir.Instruction, text string) Finding {
	return Finding{Text: text, Node: in.Attachment("!dbg")}
}

func containsAny(line string, words ...string) bool {
	for _, word := range words {
		if strings.Contains(line, word) {
			return true
		}
	}
	return false
}
