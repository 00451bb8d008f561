package diag

import (
	"cmp"
	"regexp"
	"strings"
)

// FirstError gives, as one printable line without its severity, the first error that either warpcc or
// nvcc printed. Failing that it gives the first line.
func FirstError(printed string) string {
	// nvcc's front end writes "k.cu(3): error #20-D: text", and its tools "ptxas fatal   : text".
	heading := regexp.MustCompile(`^(\S.*?)[:;]? (?:fatal error|catastrophic error|error|fatal)(?: #[\w-]+)? *: (.*)`)
	var first string
	for line := range strings.Lines(StripColor(printed)) {
		line = strings.TrimRight(line, "\r\n")
		switch parts := heading.FindStringSubmatch(line); {
		case isSourceLine(line) || strings.Contains(line, ": warning"):
		case parts != nil && parts[1] == "warpcc":
			return Printable(parts[2])
		case parts != nil:
			return Printable(parts[1] + ": " + parts[2])
		case strings.HasPrefix(line, "error: "):
			return Printable(strings.TrimPrefix(line, "error: "))
		case strings.Contains(line, ": undefined reference to "): // the linker names no severity
			return Printable(line)
		}
		first = cmp.Or(first, line)
	}
	return Printable(first)
}
