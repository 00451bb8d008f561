// Package overlay writes Clang's file system overlays, which make one file stand in for another.
package overlay

import (
	"fmt"
	"strings"
)

// File is a file that Clang is to see under another name.
type File struct {
	SeenAs   string // absolute and clean
	Contents string // the path of the file that is read
}

// Order says which wins where a real file has the name too.
type Order string

// The orders.
const (
	OverlayFirst Order = "fallthrough"
	DiskFirst    Order = "fallback"
)

// Text is the file for -ivfsoverlay. Messages, depfiles and debug information get the names that are seen.
func Text(order Order, files ...File) []byte {
	text := fmt.Appendf(nil, `{"version": 0, "use-external-names": false, "redirecting-with": "%s", "roots": [`, order)
	for i, file := range files {
		if i > 0 {
			text = append(text, ',')
		}
		text = fmt.Appendf(text, "\n"+`  {"type": "file", "name": %s, "external-contents": %s}`, quote(file.SeenAs), quote(file.Contents))
	}
	return append(text, "\n]}\n"...)
}

// quote keeps bytes beyond ASCII as they are. A path need not be UTF-8, and an escape stands for a
// character, not for a byte.
func quote(path string) string {
	var quoted strings.Builder
	for _, c := range []byte(path) {
		if c < ' ' || c == 0x7f || c == '"' || c == '\\' {
			fmt.Fprintf(&quoted, `\x%02x`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	return `"` + quoted.String() + `"`
}
