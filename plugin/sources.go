// Package plugin carries the sources of warpcc's Clang plugin, and defines what Go and the plugin
// say to each other.
package plugin

import (
	"embed"
	"io/fs"
)

//go:embed shared summary sema pch lower opt host pipeline
var sources embed.FS

// Sources holds a folder for each room, and shared/.
func Sources() fs.FS { return sources }

// Room is a folder whose sources are compiled as one, since nearly all the time goes to Clang's headers.
type Room struct {
	Name string
	Sees []string // patterns for all that it may include, beside its own files and shared/
}

// Rooms lists the folders from the slowest to compile.
func Rooms() []Room {
	return []Room{
		{Name: "sema"}, {Name: "pipeline", Sees: []string{"*/passes.h", "*/extensions.h"}},
		{Name: "summary"}, {Name: "pch"}, {Name: "lower"}, {Name: "opt"}, {Name: "host"},
	}
}
