package cache

import (
	"errors"
	"syscall"
)

// stat goes around os.Stat, which allocates, since a compile stamps every header.
func stat(path string) Stamp {
	var info syscall.Stat_t
	err := syscall.Stat(path, &info)
	for errors.Is(err, syscall.EINTR) {
		err = syscall.Stat(path, &info)
	}
	if err != nil {
		return Stamp{}
	}
	return Stamp{Size: info.Size, Modified: info.Mtim.Nano(), Changed: info.Ctim.Nano(), Inode: info.Ino}
}
