package remote

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"warpcc/internal/format/ptxparts"
)

// dated reads PTX, and adds to each .file directive the date and size of its source. Otherwise ptxas would look for
// those on the worker's disk. It gives nil if there is nothing to add.
func dated(path string) (text []byte, err error) {
	ptx, err := os.ReadFile(path)
	copied := 0
	for source := range ptxparts.Sources(ptx) {
		if !source.IsPlain {
			return nil, errors.New("ptxas may read the sources")
		}
		info, err := os.Stat(source.Path)
		if err != nil {
			continue
		}
		if info.ModTime().Unix() <= 0 { // which stands for no date
			return nil, errors.New("a source has no date")
		}
		text = fmt.Appendf(text, "%s, %d, %d", ptx[copied:source.End], info.ModTime().Unix(), info.Size())
		copied = source.End
	}
	if text == nil {
		return nil, err
	}
	return append(text, ptx[copied:]...), err
}

// showsText reports whether ptxas names a section after a hash of the PTX, which added dates would change.
func showsText(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		return slices.Contains([]string{"-c", "--compile-only", "-astoolspatch", "--compile-as-tools-patch"}, arg)
	})
}
