package options

import (
	"slices"
	"strings"

	"warpcc/internal/target"
)

const helpWidth = 100

func rows() []group { return new(parser).table() }

// Names gives every spelling of every option that is not refused, sorted, for shell completion.
func Names() []string {
	var names []string
	for _, group := range rows() {
		for _, option := range group.options {
			if option.support != refused && option.shape != shapePrefix {
				names = append(names, option.spellings()...)
			}
		}
	}
	slices.Sort(names)
	return names
}

// Help gives the text for --help. Build scripts read from it which GPUs the toolkit has, so it quotes
// them under -arch and -code, and starts each option's entry at the margin, as nvcc does.
func Help(gpus []target.Arch) string {
	var virtual, machine []string
	for _, gpu := range gpus {
		virtual, machine = append(virtual, "'"+gpu.Virtual()+"'"), append(machine, "'"+gpu.Real()+"'")
	}
	var text strings.Builder
	text.WriteString("Usage: warpcc [options] files...\n\n" +
		"A value follows = or a space. An option shown with ,... takes a comma list and may repeat.\n")
	for _, group := range rows() {
		text.WriteString("\n" + group.title + "\n" + strings.Repeat("=", len(group.title)) + "\n")
		for _, option := range group.options {
			text.WriteString(option.usage() + "\n" + wrap(option.description(), "        ") + "\n")
			if len(gpus) > 0 && (option.short == "arch" || option.short == "code") {
				text.WriteString(wrap("Allowed values for this option: "+strings.Join(append(virtual, machine...), ", ")+".", "        ") + "\n")
			}
		}
	}
	return text.String()
}

// usage gives the spellings and the value, such as "--include-path, -I DIR,...".
func (s syntax) usage() string {
	names := strings.Join(s.spellings(), ", ")
	switch s.shape {
	case shapeFlag:
		return names
	case shapePrefix:
		return names + "*"
	case shapeSingle, shapeRepeated:
		return names + " " + s.value
	default:
		return names + " " + s.value + ",..."
	}
}

func (o option) description() string {
	switch o.support {
	case skipped:
		return "Skipped. " + o.help
	case refused:
		return "Refused. " + o.help
	default:
		return o.help
	}
}

func wrap(text, indent string) string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < helpWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, indent+word)
		}
	}
	return strings.Join(lines, "\n")
}
