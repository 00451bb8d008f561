package pass

import (
	"context"
	"slices"
	"strings"

	"warpcc/internal/compile/repair"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
)

// excusingWarnings compiles, and keeps -Werror from failing the pass for a warning that neither nvcc
// nor its host compiler would have given.
func (r Runner) excusingWarnings(ctx context.Context, p plan.Pass) (Result, error) {
	isExcused := func(m diag.Message) bool {
		group := warningGroup(m)
		if group == "unused-variable" && m.Place.File != p.Source {
			return true // Clang finds them in templates that are never instantiated
		}
		return group != "" && !plan.IsCommonWarning(group) && !slices.Contains(p.Flags, "-Werror="+group)
	}
	r.canMend = either(r.canMend, func(messages []diag.Message) bool { return len(excuses(messages, isExcused)) > 0 })
	quiet := slices.Contains(p.Flags, "-w")
	p.Flags = withProbe(p.Flags, quiet)
	for {
		result, err := r.frontEnd(ctx, p)
		flags := slices.DeleteFunc(excuses(result.Messages, isExcused), func(flag string) bool { return slices.Contains(p.Job, flag) })
		if err == nil || len(flags) == 0 {
			result.Messages = slices.DeleteFunc(result.Messages, func(m diag.Message) bool {
				return quiet && m.Severity == diag.Warning && warningGroup(m) != repair.ProbeWarning
			})
			return result, err
		}
		p.Job = slices.Concat(p.Job, flags)
	}
}

// withProbe turns on the warning that repairs listen for, which -w would silence with the others.
func withProbe(flags []string, quiet bool) []string {
	if quiet {
		flags = slices.DeleteFunc(slices.Clone(flags), func(flag string) bool { return flag == "-w" || strings.HasPrefix(flag, "-Werror") })
		flags = append(flags, "-Wno-everything")
	}
	return slices.Concat(flags, []string{"-W" + repair.ProbeWarning, "-Wno-error=" + repair.ProbeWarning})
}

func either(first, second func([]diag.Message) bool) func([]diag.Message) bool {
	return func(messages []diag.Message) bool { return first != nil && first(messages) || second(messages) }
}

// excuses gives the flags that turn back into warnings each group of which every error is excused.
func excuses(messages []diag.Message, isExcused func(diag.Message) bool) (flags []string) {
	excused := map[string]bool{}
	for _, message := range messages {
		if message.ID == "fatal_too_many_errors" && len(excused) > 0 {
			return []string{"-ferror-limit=0"} // those that are missing may have no excuse
		}
		if group := warningGroup(message); message.Severity == diag.Error && strings.Contains(message.Text, "[-Werror,") {
			all, seen := excused[group]
			excused[group] = (all || !seen) && isExcused(message)
		}
	}
	for group, all := range excused {
		if all {
			flags = append(flags, "-Wno-error="+group)
		}
	}
	slices.Sort(flags)
	return flags
}

// warningGroup reads the name in "[-Wunused-variable]" or "[-Werror,-Wunused-variable]".
func warningGroup(m diag.Message) string {
	text, tagged := strings.CutSuffix(m.Text, "]")
	at := strings.LastIndex(text, "-W")
	if !tagged || at < 1 || text[at-1] != '[' && text[at-1] != ',' || text[at:] == "-Werror" {
		return ""
	}
	return text[at+len("-W"):]
}
