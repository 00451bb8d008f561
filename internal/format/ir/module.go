// Package ir reads and writes LLVM's textual IR as Clang prints it.
//
// A module is kept as lines, and a line is split into tokens only when a pass asks. So what a pass
// does not understand goes through unchanged, and a large module costs little.
package ir

import (
	"fmt"
	"iter"
	"slices"
	"strings"
)

// EntryKind says what an entry of a module is.
type EntryKind int

// The kinds of entry.
const (
	Other       EntryKind = iota // a blank line, a comment, a comdat or the target
	Type                         // %name = type ...
	Variable                     // @name = ..., which may also be an alias
	Declaration                  // declare ...
	Definition                   // define ... { ... }
	Attributes                   // attributes #3 = { ... }
	Node                         // !7 = ... or !name = ...
)

// Entry is one top-level item.
type Entry struct {
	Kind EntryKind
	Name string   // as written, with its mark: "@main", "%struct.S", "#3", "!7"
	Head string   // the first line; that of a definition ends with the brace
	Body []string // a definition's labels and instructions; only switch, invoke and their kin span lines
}

// Module is the entries of a file, in order.
type Module struct {
	Entries []*Entry
}

// Parse splits a module into its entries.
func Parse(text string) (*Module, error) {
	module := &Module{}
	var open *Entry
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		switch {
		case open == nil:
			if entry := module.Add(line); entry.Kind == Definition {
				open = entry
			}
		case line == "}":
			open = nil
		default:
			open.Body = append(open.Body, line)
		}
	}
	if open != nil {
		return nil, fmt.Errorf("the IR ends within the function %s", open.Name)
	}
	return module, nil
}

// Add appends an entry, given its first line and, for a definition, its body.
func (m *Module) Add(head string, body ...string) *Entry {
	entry := &Entry{Head: head, Body: body}
	switch keyword, rest, _ := strings.Cut(head, " "); {
	case keyword == "define":
		entry.Kind, entry.Name = Definition, firstOfKind(rest, Global)
	case keyword == "declare":
		entry.Kind, entry.Name = Declaration, firstOfKind(rest, Global)
	case keyword == "attributes":
		entry.Kind, entry.Name = Attributes, firstOfKind(rest, Attribute)
	case strings.HasPrefix(head, "%"):
		entry.Kind, entry.Name = Type, firstOfKind(head, Local)
	case strings.HasPrefix(head, "@"):
		entry.Kind, entry.Name = Variable, firstOfKind(head, Global)
	case strings.HasPrefix(head, "!"):
		entry.Kind, entry.Name = Node, keyword
	}
	m.Entries = append(m.Entries, entry)
	return entry
}

func firstOfKind(text string, want Kind) string {
	for text != "" {
		kind, length := scan(text)
		if kind == want {
			return text[:length]
		}
		text = text[length:]
	}
	return ""
}

// Remove drops the entries for which unwanted is true.
func (m *Module) Remove(unwanted func(*Entry) bool) {
	m.Entries = slices.DeleteFunc(m.Entries, unwanted)
}

// All yields the entries of one kind, less those that are added meanwhile.
func (m *Module) All(kind EntryKind) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for _, entry := range m.Entries {
			if entry.Kind == kind && !yield(entry) {
				return
			}
		}
	}
}

// Index finds entries by name.
type Index map[string]*Entry

// Index lists the entries that the module has now.
func (m *Module) Index() Index {
	index := make(Index, len(m.Entries))
	for _, entry := range m.Entries {
		if entry.Name != "" {
			index[entry.Name] = entry
		}
	}
	return index
}

// Bytes prints the module.
func (m *Module) Bytes() (text []byte) {
	for _, entry := range m.Entries {
		text = append(append(text, entry.Head...), '\n')
		for _, line := range entry.Body {
			text = append(append(text, line...), '\n')
		}
		if entry.Kind == Definition {
			text = append(text, "}\n"...)
		}
	}
	return text
}

// Signature returns a function's result type, and its parameters with their attributes and names.
func (e *Entry) Signature() (result Tokens, parameters []Tokens) {
	tokens := Tokenize(e.Head)
	name := tokens.Index(e.Name)
	if name < 1 {
		return nil, nil
	}
	start := 0
	for i := 0; i < name; i = tokens.Skip(i) {
		if tokens[i].Text != "addrspace" && tokens[i].Text != "(" {
			start = i
		}
	}
	return tokens[start:name], tokens.Inside(name + 1).Split(",")
}
