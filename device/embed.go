// Package device carries the C++ that runs on the GPU or in the user's program, so that one executable is
// the whole product.
package device

import (
	"embed"
	"io/fs"
)

//go:embed all:*
var files embed.FS

// Files holds include/ and lib/.
func Files() fs.FS { return files }
