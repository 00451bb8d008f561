package explain

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"warpcc/internal/format/ir"
	"warpcc/internal/report/diag"
)

// Trace is a GPU pass's optimised IR with debug information. An empty one knows no places.
type Trace struct {
	module    *ir.Module
	index     ir.Index
	uses      map[string][]site // by symbol
	speller   diag.Speller
	libraries Libraries
}

// site is an instruction, or with no instruction a whole function or variable.
type site struct {
	owner *ir.Entry
	ir.Instruction
}

// NewTrace indexes a module.
func NewTrace(module *ir.Module, speller diag.Speller, libraries Libraries) *Trace {
	t := &Trace{module: module, index: module.Index(), uses: map[string][]site{}, speller: speller, libraries: libraries}
	for _, entry := range module.Entries {
		if entry.Kind == ir.Variable && !strings.HasPrefix(entry.Name, "@llvm.") {
			t.addUses(site{owner: entry}, ir.Tokenize(entry.Head)[1:])
		}
		for _, line := range entry.Body {
			if strings.Contains(line, "@") {
				instruction := ir.ParseInstruction(line)
				t.addUses(site{entry, instruction}, instruction.Operands)
			}
		}
	}
	return t
}

func (t *Trace) addUses(at site, tokens ir.Tokens) {
	for _, token := range tokens {
		if token.Kind == ir.Global {
			t.uses[token.Value()] = append(t.uses[token.Value()], at)
		}
	}
}

func symbolOf(entry *ir.Entry) string { return ir.Token{Kind: ir.Global, Text: entry.Name}.Value() }

// entry finds a symbol of the IR or of the PTX, which spells a dot as _$_.
func (t *Trace) entry(symbol string) *ir.Entry {
	return cmp.Or(t.index["@"+symbol], t.index["@"+ir.Quote(symbol)], t.index["@"+strings.ReplaceAll(symbol, "_$_", ".")])
}

func isKernel(entry *ir.Entry) bool {
	return entry.Kind == ir.Definition && strings.Contains(entry.Head, " ptx_kernel ")
}

// instructions lists those of a function, or of all functions if it is nil.
func (t *Trace) instructions(function *ir.Entry) (sites []site) {
	for entry := range t.module.All(ir.Definition) {
		if function != nil && entry != function {
			continue
		}
		for _, line := range entry.Body {
			if instruction := ir.ParseInstruction(line); instruction.Opcode != "" {
				sites = append(sites, site{entry, instruction})
			}
		}
	}
	return sites
}

// chain leads from a site up to the nearest kernel, if one reaches it.
func (t *Trace) chain(start site) chain {
	type step struct {
		site
		from int
	}
	steps, seen := []step{{start, -1}}, map[*ir.Entry]bool{start.owner: true}
	end := 0
	for i := 0; i < len(steps); i++ {
		if isKernel(steps[i].owner) {
			end = i
			break
		}
		for _, use := range t.uses[symbolOf(steps[i].owner)] {
			if !seen[use.owner] {
				steps, seen[use.owner] = append(steps, step{use, i}), true
			}
		}
	}
	var frames chain
	for i := end; i >= 0; i = steps[i].from {
		frames = append(t.frames(steps[i].site), frames...)
	}
	return frames
}

// chainOf starts at a function's or a variable's definition.
func (t *Trace) chainOf(symbol string) chain {
	if entry := t.entry(symbol); entry != nil {
		return t.chain(site{owner: entry})
	}
	return nil
}

// frames are the functions that were inlined at a site, and last the one that holds it.
func (t *Trace) frames(at site) (frames chain) {
	for node := at.Attachment("!dbg"); node != ""; node = t.index.Locate(node).InlinedAt {
		function := t.subprogram(node)
		place := t.place(node)
		if place.Line == 0 { // the optimiser merged several lines
			place = t.declaration(function)
		}
		frames = append(frames, t.frame(t.name(function), place))
	}
	if len(frames) == 0 {
		frames = chain{t.frame(diag.DemangleName(symbolOf(at.owner)), t.definition(at.owner))}
	}
	frames[len(frames)-1].kernel = isKernel(at.owner)
	return frames
}

func (t *Trace) frame(function string, place diag.Place) frame {
	return frame{function: function, place: place, library: t.libraries.hold(t.speller.Absolute(place.File))}
}

func (t *Trace) subprogram(node string) string {
	for t.index[node] != nil && !strings.Contains(t.index[node].Head, "!DISubprogram(") {
		node = t.index.Field(node, "scope").Text
	}
	return node
}

func (t *Trace) name(node string) string {
	return cmp.Or(diag.DemangleName(t.index.Field(node, "linkageName").Value()), t.index.Field(node, "name").Value())
}

func (t *Trace) place(node string) diag.Place {
	at := t.index.Locate(node)
	if at.Line == 0 {
		return diag.Place{}
	}
	return t.speller.Spell(diag.Place{File: at.File, Line: at.Line, Column: at.Column})
}

// declaration finds the name on its line, since debug information has no column for it.
func (t *Trace) declaration(node string) diag.Place {
	place := t.place(node)
	name, _, _ := strings.Cut(t.index.Field(node, "name").Value(), "<")
	if place.Line > 0 && name != "" {
		place.Column = 1 + max(0, indexWord(diag.Sources{}.Line(place), name))
	}
	return place
}

func indexWord(line, word string) int {
	isLetter := func(i int) bool {
		return i >= 0 && i < len(line) && (line[i] == '_' || line[i]|0x20 >= 'a' && line[i]|0x20 <= 'z' || line[i] >= '0' && line[i] <= '9')
	}
	for i := range len(line) {
		if strings.HasPrefix(line[i:], word) && !isLetter(i-1) && !isLetter(i+len(word)) {
			return i
		}
	}
	return -1
}

// node is the debug information of a function or a variable.
func (t *Trace) node(entry *ir.Entry) string {
	if entry == nil {
		return ""
	}
	tokens := ir.Tokenize(entry.Head)
	at := tokens.Index("!dbg")
	if at < 0 {
		return ""
	}
	return cmp.Or(t.index.Field(tokens.At(at+1), "var").Text, tokens.At(at+1))
}

func (t *Trace) definition(entry *ir.Entry) diag.Place { return t.declaration(t.node(entry)) }

// parameter gives the debug information of a function's parameter, which counts from 1.
func (t *Trace) parameter(function *ir.Entry, position int) string {
	kept := t.index[t.index.Field(t.node(function), "retainedNodes").Text]
	if kept == nil {
		return ""
	}
	for _, token := range ir.Tokenize(kept.Head)[1:] {
		if number(t.index.Field(token.Text, "arg").Text) == position {
			return token.Text
		}
	}
	return ""
}

// reaches reports whether a function uses a symbol, itself or through the functions that it calls.
func (t *Trace) reaches(function *ir.Entry, symbol string) bool {
	pending, seen := []string{symbol}, map[*ir.Entry]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		for _, use := range t.uses[pending[0]] {
			if use.owner == function {
				return true
			}
			if !seen[use.owner] && !isKernel(use.owner) {
				pending, seen[use.owner] = append(pending, symbolOf(use.owner)), true
			}
		}
	}
	return false
}

// reportUses adds an error for each place that uses a symbol.
func (t *Trace) reportUses(r *reports, symbol, text string, advice ...diag.Message) {
	uses := t.uses[symbol]
	if located := slices.DeleteFunc(slices.Clone(uses), func(s site) bool { return t.place(s.Attachment("!dbg")).Line == 0 }); len(located) > 0 {
		uses = located
	}
	if len(uses) == 0 {
		r.add(nil, text, advice...)
	}
	for _, use := range uses {
		if !r.isFull() {
			r.add(t.chain(use), text, advice...)
		}
	}
}

func emptyTrace() *Trace { return NewTrace(&ir.Module{}, diag.Speller{}, nil) }

// mentioned leads to the first function or variable that a tool's sentence names.
func (t *Trace) mentioned(text string) chain {
	for _, name := range regexp.MustCompile(mangledPattern+`|'[^' ]+'`).FindAllString(text, -1) {
		if found := t.chainOf(strings.Trim(name, "'@")); found != nil {
			return found
		}
	}
	return nil
}
