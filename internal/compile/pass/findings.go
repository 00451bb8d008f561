package pass

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/compile/lower"
	"warpcc/internal/format/ir"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
)

// describe turns findings into messages. Those about instructions have a place only in IR with line
// tables, so for their sake the front end runs once more.
func (r Runner) describe(ctx context.Context, p plan.Pass, module *ir.Module, findings []lower.Finding) (messages []diag.Message) {
	muted := func(f lower.Finding) bool { return severity(p, f) == diag.Plain }
	if findings = slices.DeleteFunc(findings, muted); len(findings) == 0 {
		return nil
	}
	index := module.Index()
	if slices.ContainsFunc(findings, isAboutInstruction) {
		p.Job, p.Lowering.Options.FastLongDouble = slices.Concat(p.Job, []string{"-gline-tables-only"}), false
		if located, _, _ := r.frontEndIR(ctx, p); located != nil {
			again := lower.Run(located, p.Lowering.Options).Findings
			if again = slices.DeleteFunc(again, func(f lower.Finding) bool { return muted(f) || !isAboutInstruction(f) }); len(again) > 0 {
				index, findings = located.Index(), append(slices.DeleteFunc(findings, isAboutInstruction), again...)
			}
		}
	}
	for _, finding := range findings {
		at := finding.Place
		if isAboutInstruction(finding) {
			at = index.Locate(finding.Node)
		}
		message := diag.Message{Severity: severity(p, finding), Place: r.place(p, at), Text: finding.Text}
		if finding.Warning != "" {
			message.Text += " [-W" + finding.Warning + "]"
		}
		if !slices.ContainsFunc(messages, func(m diag.Message) bool { return m.Place == message.Place && m.Text == message.Text }) {
			messages = append(messages, message)
		}
	}
	slices.SortStableFunc(messages, func(a, b diag.Message) int {
		return cmp.Or(cmp.Compare(a.Place.File, b.Place.File), a.Place.Line-b.Place.Line, a.Place.Column-b.Place.Column)
	})
	return messages
}

func isAboutInstruction(f lower.Finding) bool { return f.Place.File == "" }

// severity follows the pass's flags. It is Plain for a warning that they turn off.
func severity(p plan.Pass, finding lower.Finding) diag.Severity {
	switch name := finding.Warning; {
	case name == "":
		return diag.Error
	case slices.Contains(p.Flags, "-w"), slices.Contains(p.Flags, "-Wno-"+name):
		return diag.Plain
	case slices.Contains(p.Flags, "-Werror") && !slices.Contains(p.Flags, "-Wno-error="+name):
		return diag.Error
	default:
		return diag.Warning
	}
}

// place spells the source as the user did.
func (r Runner) place(p plan.Pass, at ir.Location) diag.Place {
	if at.Line == 0 || at.File == filepath.Join(r.Headers.CurrentDir, p.Source) {
		at.File = p.Source
	}
	return diag.Place{File: at.File, Line: at.Line, Column: at.Column}
}

// explainStorageOnly tells why Clang refused a wide type, which it does only without the plugin.
func explainStorageOnly(p plan.Pass, messages []diag.Message) {
	i := slices.IndexFunc(messages, func(m diag.Message) bool {
		return m.IsError() && strings.Contains(m.Text, "requires 128 bit size") && strings.Contains(m.Text, "nvptx")
	})
	if i >= 0 && p.Lowering.Always {
		messages[i].Rendered += "note: kernels can compute with long double and __float128 only through warpcc's plugin, which needs " +
			"Clang's headers: install libclang-N-dev and llvm-N-dev for Clang N (clangdev and llvmdev in conda), or run 'warpcc setup'\n"
	}
}
