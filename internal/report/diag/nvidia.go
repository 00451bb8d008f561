package diag

import (
	"strconv"
	"strings"
)

// ToolLine is a message of ptxas, nvlink or fatbinary, such as "ptxas k.ptx, line 20; error   : text".
type ToolLine struct {
	Tool     string
	Severity Severity // Plain for information
	Place    Place    // in the PTX
	Text     string
}

// ParseToolLine reads a line in the format of NVIDIA's tools.
func ParseToolLine(line string) (ToolLine, bool) {
	tool, rest, _ := strings.Cut(line, " ")
	if tool != "ptxas" && tool != "nvlink" && tool != "fatbinary" {
		return ToolLine{}, false
	}
	parsed := ToolLine{Tool: tool}
	if file, after, found := strings.Cut(rest, ", line "); found {
		digits, after, _ := strings.Cut(after, "; ")
		if number, err := strconv.Atoi(digits); err == nil {
			parsed.Place, rest = Place{File: file, Line: number}, after
		}
	}
	word, text, found := strings.Cut(rest, ": ")
	severity, known := map[string]Severity{"info": Plain, "warning": Warning, "error": Error, "fatal": Error}[strings.TrimSpace(word)]
	parsed.Severity, parsed.Text = severity, text
	return parsed, found && known
}
