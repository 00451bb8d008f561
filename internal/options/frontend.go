package options

import "strings"

// takeCudafeWords finds what matters among the options for nvcc's front end, which warpcc does not run.
func (p *parser) takeCudafeWords() {
	var messages *[]string // the list of the last --diag_* option: its values may come as words of their own
	for _, word := range p.cudafeWords {
		values := word
		if strings.HasPrefix(word, "-") {
			var name string
			name, values, _ = strings.Cut(word, "=")
			messages = p.takeCudafeOption(name)
		} else if messages == nil {
			p.warnOfSkipped("-Xcudafe", word)
		}
		if messages != nil {
			*messages = append(*messages, strings.FieldsFunc(values, func(c rune) bool { return c == ',' })...)
		}
	}
}

// takeCudafeOption acts on one option, and gives the list for its values if it takes any.
func (p *parser) takeCudafeOption(name string) *[]string {
	switch strings.ReplaceAll(strings.TrimLeft(name, "-"), "-", "_") {
	case "diag_suppress", "diag_remark":
		return &p.Warnings.Suppress
	case "diag_warning", "diag_warn":
		return &p.Warnings.Warn
	case "diag_error":
		return &p.Warnings.Error
	case "promote_warnings":
		p.Warnings.AreErrors = true
	case "no_warnings", "w":
		p.Warnings.Disabled = true
	case "brief_diagnostics":
		p.Warnings.Brief = true
	case "error_limit", "e", "diag_once", "pending_instantiations":
		return new([]string)
	case "display_error_number", "no_display_error_number", "remarks", "r", "wrap_diagnostics", "no_wrap_diagnostics":
	default:
		p.warnOfSkipped("-Xcudafe", name)
	}
	return nil
}

// takeCiccWords passes over the options for nvcc's device compiler, which warpcc does not run.
func (p *parser) takeCiccWords() {
	for _, word := range p.ciccWords {
		switch word {
		case "-O0", "-O1", "-O2", "-O3", "-w":
		default:
			p.warnOfSkipped("-Xcicc", word)
		}
	}
}

func (p *parser) warnOfSkipped(option, word string) {
	p.warnf("%s %q is skipped: warpcc compiles with Clang, and does not run that tool", option, word)
}
