package diag

import "strings"

// Clang's colours.
const (
	reset   = "\x1b[0m"
	bold    = "\x1b[1m"
	red     = "\x1b[0;1;31m"
	green   = "\x1b[0;1;32m"
	blue    = "\x1b[0;1;34m"
	magenta = "\x1b[0;1;35m"
	cyan    = "\x1b[0;1;36m"
)

// paint colours a line if it is a message's heading or the marks under a source line.
func paint(line string) string {
	if gutter, marks, _ := strings.Cut(line, "|"); marks != "" && strings.TrimSpace(gutter) == "" {
		return gutter + "|" + green + marks + reset
	}
	message, isHeading := parseHeading(line)
	if !isHeading {
		return line
	}
	label := string(message.Severity) + ": "
	place := strings.TrimSuffix(line, label+message.Text)
	color, weight := red, bold
	switch message.Severity {
	case Note:
		color, weight = cyan, ""
	case Remark:
		color = blue
	case Warning:
		color = magenta
	default:
	}
	return bold + place + color + label + reset + weight + message.Text + reset
}

// StripColor removes the escape sequences that set colour and weight.
func StripColor(text string) string {
	var plain strings.Builder
	for {
		at := strings.Index(text, "\x1b[")
		if at < 0 {
			return plain.String() + text
		}
		plain.WriteString(text[:at])
		sequence := leadingColor(text[at:])
		if sequence == "" {
			sequence = "\x1b" // some other sequence, which is Printable's to spell out
			plain.WriteString(sequence)
		}
		text = text[at+len(sequence):]
	}
}

// leadingColor returns the colour sequences that text starts with. Clang ends a message's colour
// at the start of the next line.
func leadingColor(text string) string {
	rest := text
	for {
		after, isSequence := strings.CutPrefix(rest, "\x1b[")
		after = strings.TrimLeft(after, "0123456789;")
		if !isSequence || after == "" || (after[0] != 'm' && after[0] != 'K') {
			return text[:len(text)-len(rest)]
		}
		rest = after[1:]
	}
}
