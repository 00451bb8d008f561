package plan

import (
	"slices"

	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// IsHost reports whether this is the host pass.
func (p Pass) IsHost() bool { return p.GPU == target.Arch{} }

// Command is the pass as it runs without precompiled headers.
func (p Pass) Command() run.Command {
	return p.CommandWith(prefixed("-include", append([]string{p.Prelude}, p.Forced...)))
}

// CommandWith is the pass with the given flags in place of those that include the prelude and the
// forced headers.
func (p Pass) CommandWith(headers []string) run.Command {
	command := run.New(p.Clang, p.Flags, p.Search, p.Macros, p.Overlays, headers, p.Job)
	if p.Depfile != "" {
		command = command.With(choose(p.SkipSystemHeaders, "-MMD", "-MD"), "-MF", p.Depfile)
	}
	return command.With(p.Source, "-o", p.Output)
}

func (p Pass) String() string { return p.Command().String() }

func (e Embed) String() string {
	return builtIn("embed", append([]string{e.Object}, when(e.Fatbin != "", e.Fatbin)...), e.Output)
}

func (p Publish) String() string { return builtIn("publish", p.Parts, p.Output) }

func (m MergeRules) String() string { return builtIn("merge-rules", m.parts(), m.Output) }

func (m MergeRules) parts() (files []string) {
	for _, rule := range m.Rules {
		files = append(files, rule.Parts...)
	}
	return files
}

// builtIn prints an action that warpcc carries out itself.
func builtIn(name string, inputs []string, output string) string {
	return run.Join(slices.Concat([]string{name}, inputs, when(output != "", "-o", output))) + " (built in)"
}
