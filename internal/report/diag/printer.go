package diag

import (
	"io"
	"strings"
)

// Printer writes messages, and leaves out those that an earlier pass already gave.
type Printer struct {
	Brief bool // warpcc's own messages quote no source lines

	out     io.Writer
	color   bool
	seen    map[string]bool
	sources Sources
}

// NewPrinter prints to out, with or without colour.
func NewPrinter(out io.Writer, color bool) *Printer {
	return &Printer{out: out, color: color, seen: map[string]bool{}, sources: Sources{}}
}

// Print writes the messages of one step.
func (p *Printer) Print(messages []Message) {
	var text strings.Builder
	for _, message := range messages {
		if message.Severity == Plain || !p.seen[message.identity()] {
			text.WriteString(p.text(message))
		}
	}
	for _, message := range messages {
		p.seen[message.identity()] = true
	}
	_, _ = io.WriteString(p.out, text.String())
}

// text drops a tool's colours and adds its own: tools copy file names unescaped, so an escape
// sequence in their output may have come from a #line directive.
func (p *Printer) text(message Message) string {
	rendered := message.Rendered
	switch {
	case rendered != "":
	case p.Brief:
		rendered = render(message, nil)
	default:
		rendered = render(message, p.sources)
	}
	lines := strings.Split(PrintableLines(strings.TrimSuffix(rendered, "\n")), "\n")
	for i, line := range lines {
		if p.color {
			lines[i] = paint(line)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}
