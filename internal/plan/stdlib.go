package plan

import (
	"path/filepath"

	"warpcc/internal/options"
)

// libraryOverlay holds the headers that wrap the C++ library's own.
func (b *builder) libraryOverlay() string {
	library := "libstdcxx"
	switch b.Host.Stdlib {
	case options.Libcxx:
		library = "libcxx"
	case options.MSVC:
		library = "msvc"
	default:
	}
	return filepath.Join(b.Headers, library, "overlay")
}
