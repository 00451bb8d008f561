package diag

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"
)

const (
	tabStop = 8

	// Past these limits a message stands without its source line.
	longestLine   = 4096
	largestSource = 64 << 20
)

func (p Place) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
	}
}

// Notef makes a note. One without a place belongs to the message as a whole.
func Notef(place Place, format string, args ...any) Message {
	return Message{Severity: Note, Place: place, Text: fmt.Sprintf(format, args...)}
}

// Errorf makes an error.
func Errorf(place Place, format string, args ...any) Message {
	return Message{Severity: Error, Place: place, Text: fmt.Sprintf(format, args...)}
}

// With returns the message with more notes.
func (m Message) With(notes ...Message) Message {
	m.Notes = append(m.Notes[:len(m.Notes):len(m.Notes)], notes...)
	return m
}

// Sources reads the lines that messages quote, each file once.
type Sources map[string][][]byte

// Line gives the line of a place without its ending, or nothing if it cannot be read.
func (s Sources) Line(place Place) string {
	lines, known := s[place.File]
	if !known {
		// A #line directive can name anything, such as a pipe.
		if info, err := os.Stat(place.File); err == nil && info.Mode().IsRegular() && info.Size() <= largestSource {
			text, _ := os.ReadFile(place.File)
			lines = bytes.Split(text, []byte("\n"))
		}
		s[place.File] = lines
	}
	if place.Line < 1 || place.Line > len(lines) || len(lines[place.Line-1]) > longestLine {
		return ""
	}
	return strings.TrimSuffix(string(lines[place.Line-1]), "\r")
}

// render writes one of warpcc's own messages as Clang would. Without sources it quotes no lines.
func render(m Message, sources Sources) string {
	var text strings.Builder
	place := m.Place.String()
	if place == "" {
		place = "warpcc"
	}
	fmt.Fprintln(&text, Printable(fmt.Sprintf("%s: %s: %s", place, m.Severity, m.Text)))
	if sources != nil {
		text.WriteString(quote(m.Place, sources.Line(m.Place)))
	}
	last := m.Place
	for _, note := range m.Notes {
		if note.Place == last || note.Place == (Place{}) {
			note.Place = cmp.Or(note.Place, m.Place)
			text.WriteString(render(note, nil))
		} else {
			text.WriteString(render(note, sources))
		}
		last = note.Place
	}
	return text.String()
}

func quote(place Place, line string) string {
	if line == "" {
		return ""
	}
	gutter := fmt.Sprintf("%5d", place.Line)
	text := gutter + " | " + shown(line) + "\n"
	if place.Column < 1 || place.Column > len(line)+1 {
		return text
	}
	indent := utf8.RuneCountInString(shown(line[:place.Column-1]))
	return text + strings.Repeat(" ", len(gutter)) + " | " + strings.Repeat(" ", indent) + "^\n"
}

// shown is a source line as a terminal is to show it.
func shown(line string) string {
	var text strings.Builder
	width := 0
	for _, r := range Printable(strings.TrimPrefix(line, "\ufeff")) {
		if r == '\t' {
			text.WriteString(strings.Repeat(" ", tabStop-width%tabStop))
			width += tabStop - width%tabStop
		} else {
			text.WriteRune(r)
			width++
		}
	}
	return text.String()
}
