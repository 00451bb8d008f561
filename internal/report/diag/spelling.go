package diag

import "path/filepath"

// Speller names files the same way whether or not they came from a precompiled header, which knows
// only absolute paths.
type Speller struct {
	CurrentDir string
	Source     string // as the user wrote it
}

// Spell makes a file relative if it lies under the current directory and the source is relative too.
func (s Speller) Spell(place Place) Place {
	if place.File == "" {
		return place
	}
	path := s.Absolute(place.File)
	relative, err := filepath.Rel(s.CurrentDir, path)
	switch {
	case path == s.Absolute(s.Source):
		place.File = s.Source
	case err == nil && filepath.IsLocal(relative) && !filepath.IsAbs(s.Source):
		place.File = relative
	default:
		place.File = path
	}
	return place
}

// Absolute gives a file's clean, absolute path.
func (s Speller) Absolute(file string) string {
	if filepath.IsAbs(file) {
		return filepath.Clean(file)
	}
	return filepath.Join(s.CurrentDir, file)
}

// SpellAll respells the places of a message and of its notes.
func (s Speller) SpellAll(m Message) Message {
	notes := m.Notes
	m.Place, m.Notes = s.Spell(m.Place), nil
	for _, note := range notes {
		m.Notes = append(m.Notes, s.SpellAll(note))
	}
	return m
}
