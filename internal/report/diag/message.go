// Package diag holds messages as data: it parses them from tools and prints each once.
package diag

import (
	"fmt"
	"strings"

	"warpcc/plugin"
)

// Severity is how grave a message is, in Clang's words.
type Severity string

// The severities. Plain is any other output of a tool, which is passed on as it is.
const (
	Plain   Severity = ""
	Note    Severity = "note"
	Remark  Severity = "remark"
	Warning Severity = "warning"
	Error   Severity = "error"
	Fatal   Severity = "fatal error"
)

// Place is a position in a source file. Lines and columns count from 1; 0 is unknown.
type Place struct {
	File         string
	Line, Column int
}

// Message is one warning or error with the notes that belong to it.
type Message struct {
	plugin.Tag // if Clang gave it with the plugin loaded

	Severity Severity
	Place    Place
	Text     string // with the option that controls it, if Clang names one
	Notes    []Message
	Rendered string // as the tool printed it, with source lines and notes; empty in warpcc's own messages
}

// IsError reports whether the message fails the compile.
func (m Message) IsError() bool { return m.Severity == Error || m.Severity == Fatal }

// identity is the same for a message that two passes give about the same code.
func (m Message) identity() string {
	var id strings.Builder
	fmt.Fprint(&id, m.Place, m.Severity, m.Text)
	for _, note := range m.Notes {
		fmt.Fprint(&id, "\n", note.Place)
	}
	return id.String()
}
