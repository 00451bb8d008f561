package diag

import "strings"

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
		text = text[at+max(len(sequence), 1):]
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
