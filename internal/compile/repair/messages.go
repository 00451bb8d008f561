package repair

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/report/diag"
)

// Report makes the messages of a pass over repaired copies speak of the user's own text. To an
// error that it knows but has not repaired, it adds what the user can do.
func (s *Set) Report(messages []diag.Message, strict bool) (reported []diag.Message) {
	for _, message := range messages {
		if isProbe(message) && !message.IsError() {
			continue
		}
		advice := s.noteOn(message, strict)
		message.Rendered = s.restoreText(message.Rendered)
		message.Place, message.Notes = s.restorePlace(message.Place), slices.Clone(message.Notes)
		for i, note := range message.Notes {
			message.Notes[i].Place = s.restorePlace(note.Place)
		}
		if advice != "" {
			message.Notes = append(message.Notes, diag.Message{Severity: diag.Note, Text: advice})
		}
		if advice != "" && message.Rendered != "" {
			message.Rendered += "note: " + advice + "\n"
		}
		reported = append(reported, message)
	}
	return reported
}

func (s *Set) noteOn(message diag.Message, strict bool) string {
	if !message.IsError() {
		return ""
	}
	p := s.answer(message)
	tried := s.repairAt(message.Place)
	switch {
	case p.advice != "":
		return p.advice
	case strict && p.isNew():
		return "without --strict, warpcc would " + p.changes[0].repair + "; --explain-repairs shows how"
	case tried != "":
		return "warpcc has tried to " + tried + " here; --strict shows the error before that"
	}
	return ""
}

// repairAt names a repair to the statement at a place.
func (s *Set) repairAt(place diag.Place) string {
	file := s.repaired(place)
	if file == nil {
		return ""
	}
	offset := file.offsetOf(place.Line, place.Column)
	for _, e := range file.editsOn(place.Line) {
		if !strings.Contains(file.original[min(e.start, offset):max(e.start, offset)], ";") {
			return e.repair
		}
	}
	return ""
}

// repaired gives the file of a place whose line has been edited.
func (s *Set) repaired(place diag.Place) *File {
	if file := s.files[s.resolve(place.File)]; file != nil && len(file.editsOn(place.Line)) > 0 {
		return file
	}
	return nil
}

func (s *Set) restorePlace(place diag.Place) diag.Place {
	if file := s.repaired(place); file != nil && place.Column > 0 {
		start, _ := file.lineRange(place.Line)
		place.Column = file.offsetOf(place.Line, place.Column) - start + 1
	}
	return place
}

// restoreText puts the user's lines and columns into what Clang printed.
func (s *Set) restoreText(rendered string) string {
	if len(s.Files()) == 0 {
		return rendered
	}
	var (
		text     strings.Builder
		heading  diag.Place
		replaced bool // whether the last quoted line was
	)
	for line := range strings.Lines(rendered) {
		gutter, _, isQuote := strings.Cut(diag.StripColor(line), " |")
		number, err := strconv.Atoi(strings.TrimSpace(gutter))
		switch parsed := diag.Parse(line); {
		case len(parsed) == 1 && parsed[0].Severity != diag.Plain:
			printed := parsed[0].Place
			heading = s.restorePlace(printed)
			line = strings.Replace(line, fmt.Sprintf(":%d:%d:", printed.Line, printed.Column), fmt.Sprintf(":%d:%d:", heading.Line, heading.Column), 1)
		case isQuote && err == nil:
			file := s.repaired(diag.Place{File: heading.File, Line: number})
			if replaced = file != nil; replaced {
				line = file.quote(number, len(gutter), heading)
			}
		case isQuote && replaced && strings.TrimSpace(gutter) == "":
			continue
		}
		text.WriteString(line)
	}
	return text.String()
}

// quote prints a line as Clang does, with a caret if the place is on it.
func (f *File) quote(line, gutter int, place diag.Place) string {
	start, end := f.lineRange(line)
	text := strings.ReplaceAll(strings.TrimRight(f.original[start:end], "\r\n"), "\t", " ")
	quoted := fmt.Sprintf("\x1b[0m%*d | %s\n", gutter, line, text)
	if line == place.Line && place.Column > 0 {
		indent := len([]rune(text[:min(place.Column-1, len(text))]))
		quoted += fmt.Sprintf("%*s | %*s^\n", gutter, "", indent, "")
	}
	return quoted
}

// MayHaveCaused reports whether an error could be due to the repairs: it touches a repaired file,
// or has no place at all. A slip elsewhere in the user's code is then reported at once.
func (s *Set) MayHaveCaused(messages []diag.Message) bool {
	isRepaired := func(m diag.Message) bool {
		file := s.files[s.resolve(m.Place.File)]
		return file != nil && len(file.edits) > 0
	}
	return slices.ContainsFunc(messages, func(m diag.Message) bool {
		return m.IsError() && (m.Place.File == "" || isRepaired(m) || slices.ContainsFunc(m.Notes, isRepaired))
	})
}
