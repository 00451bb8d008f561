//go:build !unix

package resource

import "io/fs"

// isPrivate holds because each Windows user has a temporary directory of their own.
func isPrivate(fs.FileInfo) bool { return true }
