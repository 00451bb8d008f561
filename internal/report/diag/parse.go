package diag

import (
	"slices"
	"strconv"
	"strings"

	"warpcc/plugin"
)

// Parse splits what Clang printed into messages. Nothing is lost but its closing count, which
// would be wrong once the passes' messages are merged.
func Parse(printed string) []Message {
	var (
		messages []Message
		includes string     // "In file included from" lines, which precede their message
		tag      plugin.Tag // likewise
	)
	for line := range strings.Lines(withoutFlagLines(printed)) {
		text := strings.TrimRight(StripColor(line), "\r\n")
		if found, isTag := plugin.ParseTag(text); isTag {
			tag = found
			continue
		}
		message, isHeading := parseHeading(text)
		if isHeading {
			message.Tag, tag = tag, plugin.Tag{}
		}
		last := len(messages) - 1
		follows := last >= 0 && messages[last].Severity != Plain
		switch {
		case strings.HasPrefix(text, "In file included from "):
			includes += line
			continue
		case isCount(text):
		case isHeading && message.Severity == Note && follows:
			messages[last].Notes = append(messages[last].Notes, message)
			messages[last].Rendered += includes + line
		case isHeading:
			message.Rendered = includes + line
			messages = append(messages, message)
		case follows && (text == "" || text[0] == ' ' || isSourceLine(text)):
			messages[last].Rendered += includes + line
		default:
			messages = append(messages, Message{Text: text, Rendered: includes + line})
		}
		includes = ""
	}
	return messages
}

// withoutFlagLines puts every -D on line 1. Clang counts the flags before it, and a precompiled header has taken some.
func withoutFlagLines(printed string) string {
	const place = "<command line>:"
	if !strings.Contains(printed, place) {
		return printed
	}
	lines := slices.Collect(strings.Lines(printed))
	for i, line := range lines {
		message, _ := parseHeading(StripColor(line))
		if message.Place.File+":" != place {
			continue
		}
		number := strconv.Itoa(message.Place.Line)
		lines[i] = strings.Replace(line, place+number, place+"1", 1)
		if i+1 < len(lines) && isSourceLine(StripColor(lines[i+1])) {
			lines[i+1] = strings.Replace(lines[i+1], number+" |", strings.Repeat(" ", len(number)-1)+"1 |", 1)
		}
	}
	return strings.Join(lines, "")
}

// parseHeading reads "file:line:column: severity: text", where the place may be missing.
func parseHeading(line string) (Message, bool) {
	if strings.HasPrefix(line, "  ") || isSourceLine(line) {
		return Message{}, false
	}
	line = ": " + line
	message, at := Message{}, len(line)
	for _, severity := range []Severity{Fatal, Error, Warning, Remark, Note} {
		if i := strings.Index(line, ": "+string(severity)+": "); i >= 0 && i < at {
			message.Severity, at = severity, i
		}
	}
	if message.Severity == Plain {
		return Message{}, false
	}
	message.Text = line[at+len(message.Severity)+len(": : "):]
	message.Place = parsePlace(strings.TrimPrefix(line[:at], ": "))
	return message, true
}

func parsePlace(text string) Place {
	file, last, ok := cutNumber(text)
	if !ok {
		return Place{} // a tool's name, not a file's
	}
	if file, line, ok := cutNumber(file); ok {
		return Place{file, line, last}
	}
	return Place{File: file, Line: last}
}

func cutNumber(text string) (before string, number int, ok bool) {
	colon := strings.LastIndexByte(text, ':')
	number, err := strconv.Atoi(text[colon+1:])
	return text[:max(colon, 0)], number, colon >= 0 && err == nil
}

// isSourceLine matches a quoted line such as "  12 | int x;".
func isSourceLine(line string) bool {
	return strings.HasPrefix(strings.TrimLeft(line, " 0123456789"), "|")
}

// isCount matches "1 warning and 2 errors generated when compiling for host."
func isCount(line string) bool {
	count, rest, _ := strings.Cut(line, " ")
	_, err := strconv.Atoi(count)
	return err == nil && strings.Contains(rest, " generated") &&
		(strings.HasPrefix(rest, "warning") || strings.HasPrefix(rest, "error"))
}
