package cache

import (
	"encoding/binary"
	"os"
)

// Results keeps the files that steps have written, by the steps' keys.
type Results interface {
	// Fetch writes a result's files to the given paths, and reports whether it had them.
	Fetch(key Key, outputs []string) bool
	// Keep stores files, or fails in silence.
	Keep(key Key, outputs []string)
}

const resultName = "result"

// Fetch is for Results.
func (s Store) Fetch(key Key, outputs []string) bool {
	data, found := s.Entry(key).Read(resultName)
	for _, path := range outputs {
		size, length := binary.Uvarint(data)
		if length <= 0 || size > uint64(len(data)-length) || os.WriteFile(path, data[length:][:size], 0o666) != nil {
			return false
		}
		data = data[length:][size:]
	}
	return found && len(data) == 0
}

// Keep is for Results.
func (s Store) Keep(key Key, outputs []string) {
	if !s.Enabled() {
		return
	}
	var data []byte
	for _, path := range outputs {
		contents, err := os.ReadFile(path)
		if err != nil {
			return
		}
		data = append(binary.AppendUvarint(data, uint64(len(contents))), contents...)
	}
	s.Entry(key).Write(resultName, data)
}
