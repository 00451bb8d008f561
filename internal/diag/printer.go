package diag

import (
	"io"
	"strings"
)

const resetColor = "\x1b[0m"

// Printer writes messages, and leaves out those that an earlier pass already gave.
type Printer struct {
	out   io.Writer
	color bool
	seen  map[string]bool
}

// NewPrinter prints to out, with or without colour.
func NewPrinter(out io.Writer, color bool) *Printer {
	return &Printer{out: out, color: color, seen: map[string]bool{}}
}

// Print writes the messages of one step.
func (p *Printer) Print(messages []Message) {
	var text strings.Builder
	for _, message := range messages {
		if message.Severity == Plain || !p.seen[message.identity()] {
			text.WriteString(message.Rendered)
		}
	}
	for _, message := range messages {
		p.seen[message.identity()] = true
	}
	printed := text.String()
	switch {
	case !p.color:
		printed = StripColor(printed)
	case strings.Contains(printed, "\x1b["):
		printed += resetColor
	}
	_, _ = io.WriteString(p.out, printed)
}
