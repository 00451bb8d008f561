package toolchain

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"warpcc/internal/dirs"
)

// ManifestName is the file whose presence says that "warpcc setup" finished a prefix.
const ManifestName = "warpcc-toolchain.json"

// ManifestFormat changes only when an older release could no longer use the prefix. Adding a
// field does not change it.
const ManifestFormat = 1

// Manifest describes an installed toolchain. Every later release must be able to read it.
type Manifest struct {
	Format   int      `json:"format"`
	Revision int      `json:"revision"` // of the pinned set; the highest is preferred
	Packages []string `json:"packages"`
}

// Installation is a prefix that "warpcc setup" finished.
type Installation struct {
	Prefix   string
	Manifest Manifest
}

// InstallDir is the directory of the installed prefixes.
func InstallDir() (string, error) {
	data, err := dirs.Data()
	return filepath.Join(data, "toolchains"), err
}

// Installed lists the finished installations, the newest first.
func Installed() []Installation {
	dir, err := InstallDir()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(dir) // absent until the first setup
	var installed []Installation
	for _, entry := range entries {
		found := Installation{Prefix: filepath.Join(dir, entry.Name())}
		text, err := os.ReadFile(filepath.Join(found.Prefix, ManifestName))
		if err == nil && json.Unmarshal(text, &found.Manifest) == nil && found.Manifest.Format == ManifestFormat {
			installed = append(installed, found)
		}
	}
	slices.SortStableFunc(installed, func(a, b Installation) int { return cmp.Compare(b.Manifest.Revision, a.Manifest.Revision) })
	return installed
}
