//go:build !unix

package cache

import "io/fs"

func isOwn(fs.FileInfo) bool { return true }
