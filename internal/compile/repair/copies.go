package repair

import (
	"os"
	"path/filepath"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/output"
	"warpcc/plugin"
)

// Copies writes the repaired files into a directory, under names that change with their texts. Clang reads them in
// place of the user's files, which keep their names in messages, depfiles and debug information.
func (s *Set) Copies(dir string) (headers []plugin.Copy, source plugin.Copy, err error) {
	for _, file := range s.Files() {
		text := file.text()
		repaired := plugin.Copy{Original: file.path, Path: filepath.Join(dir, copyName(text))}
		if _, missing := os.Stat(repaired.Path); missing != nil { // another pass may be reading it
			if err := output.WriteBytes(repaired.Path, []byte(text)); err != nil {
				return nil, source, err
			}
		}
		if file == s.file(s.Source) {
			source = repaired
		} else {
			headers = append(headers, repaired)
		}
	}
	return headers, source, nil
}

func copyName(text string) string { return cache.NewKey("copy").Add("text", text).Digest() }
