//go:build !linux

package cache

import "io/fs"

func changeTimeAndInode(info fs.FileInfo) (int64, uint64) { return info.ModTime().UnixNano(), 0 }
