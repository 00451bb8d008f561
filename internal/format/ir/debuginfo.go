package ir

import (
	"path/filepath"
	"strconv"
)

// Location is a position in a source file, as debug information records it.
type Location struct {
	File         string
	Line, Column int
	InlinedAt    string // the node of the call that was inlined here, if any
}

// Field returns the value of a field of a node such as !DILocation(line: 3, scope: !8).
func (x Index) Field(node, name string) Token {
	if entry := x[node]; entry != nil {
		tokens := Tokenize(entry.Head)
		if i := tokens.Index(name + ":"); i >= 0 && i+1 < len(tokens) {
			return tokens[i+1]
		}
	}
	return Token{}
}

// Locate resolves the node of a !dbg attachment. Without debug information the result is zero.
func (x Index) Locate(node string) Location {
	file := x.Field(node, "file").Text
	if file == "" {
		file = x.Field(x.Field(node, "scope").Text, "file").Text
	}
	path := x.Field(file, "filename").Value()
	if !filepath.IsAbs(path) {
		path = filepath.Join(x.Field(file, "directory").Value(), path)
	}
	line, _ := strconv.Atoi(x.Field(node, "line").Text) // a field that is zero is left out
	column, _ := strconv.Atoi(x.Field(node, "column").Text)
	return Location{File: path, Line: line, Column: column, InlinedAt: x.Field(node, "inlinedAt").Text}
}
