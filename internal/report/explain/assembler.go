package explain

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"warpcc/internal/report/diag"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

// Assembly is one run of ptxas.
type Assembly struct {
	PTX     string // the file that it read
	Source  Source // what that was compiled from; zero if it is the user's own
	CUDA    toolchain.CUDA
	TempDir string
}

// Source is a GPU's pass over a CUDA file.
type Source struct {
	Path  string
	PTX   string
	Trace func() *Trace // compiles it again
}

const unresolvedPattern = `^Unresolved extern (function|variable) '([^']*)'`

// failure reads a line of ptxas or nvlink if it is about something that must fail the compile.
// For a variable that is never defined ptxas only warns, and makes up one that is zero.
func failure(message diag.Message) (diag.ToolLine, bool) {
	line, ok := diag.ParseToolLine(message.Text)
	return line, ok && (line.Severity == diag.Error || strings.HasPrefix(line.Text, "Unresolved extern variable"))
}

// HasFailure reports whether the output of ptxas or nvlink calls for an explanation.
func HasFailure(printed []diag.Message) bool {
	return slices.ContainsFunc(printed, func(m diag.Message) bool { _, failed := failure(m); return failed })
}

// Unresolved gives the errors that ptxas would for a real GPU. For a virtual one it resolves no names,
// and the program would fail when it loads the PTX.
func Unresolved(file string) []diag.Message {
	text, _ := os.ReadFile(file) // ptxas has just read it
	var printed strings.Builder
	for _, match := range regexp.MustCompile(`(?m)^\.extern \.(?:func\s+(?:\([^)]*\)\s*)?(_Z[\w$]+)|(?:global|const) .* ([\w$]+)[\[;])`).FindAllSubmatch(text, mostErrors) {
		if len(match[1]) > 0 {
			fmt.Fprintf(&printed, "ptxas fatal : Unresolved extern function '%s'\n", match[1])
		} else {
			fmt.Fprintf(&printed, "ptxas fatal : Unresolved extern variable '%s'\n", match[2])
		}
	}
	return diag.Parse(printed.String())
}

type assembly struct {
	Assembly
	reports
	code  ptx
	trace *Trace
	least map[string]target.Arch // by complaint
}

// Explain replaces ptxas's errors, and keeps the rest of what it printed.
func (a Assembly) Explain(ctx context.Context, printed []diag.Message) []diag.Message {
	text, err := os.ReadFile(a.PTX)
	if err != nil {
		return printed
	}
	e := &assembly{Assembly: a, code: strings.Split(string(text), "\n"), trace: emptyTrace(), least: map[string]target.Arch{}}
	if a.Source.Trace != nil {
		e.trace = a.Source.Trace()
	}
	for _, message := range printed {
		switch line, failed := failure(message); {
		case !failed:
			e.keep(message)
		case e.isFull(), strings.HasPrefix(line.Text, "Ptx assembly aborted") && len(e.messages) > 0:
		default:
			e.explain(ctx, line)
		}
	}
	return placed(e.messages, cmp.Or(a.Source.Path, a.PTX))
}

// placed gives the errors that have no better place the name of the file.
func placed(messages []diag.Message, file string) []diag.Message {
	for i, message := range messages {
		if message.Rendered == "" && message.Place.File == "" {
			messages[i].Place.File = file
		}
	}
	return messages
}

func (a *assembly) explain(ctx context.Context, line diag.ToolLine) {
	if match := captures(`^(Unexpected non-ASCII character) encountered on line (\d+)`, line.Text); match != nil {
		line.Text, line.Place = match[0], diag.Place{File: a.PTX, Line: number(match[1])}
	}
	if o, ok := parseOverflow(line.Text); ok {
		a.keep(o.report(a.trace.definition(a.trace.entry(o.kernel)), a.trace.users(o, a.code)))
	} else if match := captures(unresolvedPattern, line.Text); match != nil {
		a.explainUndefined(match[1], match[0] == "variable")
	} else if match := captures(`^Cannot take address of function '([^']*)'`, line.Text); match != nil && slices.Contains(a.code.externals(), match[0]) {
		a.explainUndefined(match[0], false)
	} else if line.Place.Line > 0 && line.Place.Line <= len(a.code) {
		if !a.explainOpenBrace(line) {
			a.explainLine(ctx, line)
		}
	} else {
		a.add(a.trace.mentioned(line.Text), "ptxas: "+readable(line.Text))
	}
}

func (a *assembly) explainUndefined(symbol string, isVariable bool) {
	symbols := []string{symbol}
	// ptxas stops at one function. Of the others, those with C names may be its own, such as malloc.
	if externals := a.code.externals(); slices.Contains(externals, symbol) {
		symbols = slices.DeleteFunc(externals, func(other string) bool {
			return other != symbol && (!strings.HasPrefix(other, "_Z") || len(a.trace.uses[other]) == 0)
		})
	}
	for _, symbol := range symbols {
		text, advice := undefined(symbol, isVariable), adviseUndefined(symbol, "define it in this file, or compile with -rdc=true to link it from another")
		if what, least, ok := lackingInLibrary(symbol); ok {
			text, advice = lacking(what, a.target(), least), adviseArchitecture(least)
		} else if !isVariable && captures(`^(__)?cuda[A-Z]`, symbol) != nil {
			advice = advise("launching kernels and calling the CUDA runtime from device code need -rdc=true")
		}
		a.trace.reportUses(&a.reports, symbol, text, advice)
	}
}

// explainOpenBrace blames the asm statement that left a brace open, which ptxas notices only at the
// next function.
func (a *assembly) explainOpenBrace(line diag.ToolLine) bool {
	if !strings.HasPrefix(line.Text, "Parsing error") {
		return false
	}
	for _, f := range a.code.functions() {
		if f.end >= line.Place.Line {
			break
		}
		blocks, function := a.code.upToOpenBrace(f), a.trace.entry(f.symbol)
		if len(blocks) == 0 || function == nil {
			continue
		}
		if statement, found := a.trace.statement(function, a.code, blocks); found {
			a.add(a.trace.chain(statement), "invalid inline PTX: its '{' is never closed")
			return true
		}
	}
	return false
}

func (a *assembly) explainLine(ctx context.Context, line diag.ToolLine) {
	at, text := line.Place.Line-1, readable(line.Text)
	holder := a.code.functionAt(at)
	var advice []diag.Message
	if match := captures(`^(?:Instruction|Feature|Modifier) (.*?) (?:requires|not supported on) \.target`, line.Text); match != nil {
		if least := a.leastGPU(ctx, holder, line); least.Number > 0 {
			text = lacking(match[0], a.target(), least.Real())
			advice = append(advice, adviseArchitecture(least.Real()))
		}
	}
	function := a.trace.entry(holder.symbol)
	if function == nil {
		if a.Source.Path == "" {
			a.keep(diag.Errorf(line.Place, "%s", text).With(advice...))
		} else {
			a.add(nil, text, append([]diag.Message{a.quote(at)}, advice...)...)
		}
		return
	}
	// What an asm statement leaves unfinished, such as a semicolon, is missed on a later line.
	if blocks := a.code.blocks(holder, at); len(blocks) > 0 {
		last := blocks[len(blocks)-1]
		if at < last.end || strings.HasPrefix(line.Text, "Parsing error") {
			if statement, found := a.trace.statement(function, a.code, blocks); found {
				if len(advice) == 0 {
					text = "invalid inline PTX: " + text
				}
				a.add(a.trace.chain(statement), text, append([]diag.Message{a.quote(min(at, last.end-1))}, advice...)...)
				return
			}
		}
	}
	a.add(a.trace.chainOf(holder.symbol), text, append([]diag.Message{a.quote(at)}, advice...)...)
}

func (a *assembly) quote(line int) diag.Message {
	return advise("the PTX is: %s", strings.Join(strings.Fields(a.code[line]), " "))
}

func (a *assembly) targetLine() int {
	return max(0, slices.IndexFunc(a.code, func(line string) bool { return strings.HasPrefix(line, ".target") }))
}

func (a *assembly) target() string {
	return regexp.MustCompile(`sm_\w+`).FindString(a.code[a.targetLine()])
}

// leastGPU asks ptxas about each architecture in turn, since its complaint may name none, or one that
// has the instruction but not its modifiers. It is shown only the function at fault.
func (a *assembly) leastGPU(ctx context.Context, holder function, complaint diag.ToolLine) target.Arch {
	if least, known := a.least[complaint.Text]; known {
		return least
	}
	dir, err := os.MkdirTemp(a.TempDir, "probe-")
	if err != nil {
		return target.Arch{}
	}
	probe, code := filepath.Join(dir, "probe.ptx"), slices.Clone(a.code)
	for _, other := range a.code.functions() {
		if other != holder {
			clear(code[other.start:other.end])
		}
	}
	a.least[complaint.Text] = target.Arch{}
	for _, gpu := range slices.SortedFunc(slices.Values(a.CUDA.GPUs), byAge) {
		code[a.targetLine()] = ".target " + gpu.Real()
		if os.WriteFile(probe, []byte(strings.Join(code, "\n")), 0o666) != nil {
			break
		}
		printed, _ := run.New(a.CUDA.Ptxas, []string{"-arch", gpu.Virtual(), probe}).Capture(ctx)
		if ctx.Err() == nil && !slices.ContainsFunc(diag.Parse(string(printed.Stderr)), func(m diag.Message) bool {
			line, _ := failure(m)
			return strings.Contains(line.Text, ".target") && (line.Place.Line == complaint.Place.Line || line.Place.Line <= a.targetLine()+1)
		}) {
			a.least[complaint.Text] = gpu
			break
		}
	}
	return a.least[complaint.Text]
}
