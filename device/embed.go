// Package device carries the C++ that runs on the GPU or inside Clang, so that one executable is
// the whole product.
package device

import (
	"embed"
	"io/fs"
)

//go:embed all:*
var files embed.FS

// Files holds include/, lib/ and plugin/.
func Files() fs.FS { return files }
