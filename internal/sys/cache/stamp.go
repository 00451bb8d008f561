package cache

import (
	"fmt"
	"time"
)

// ClockTick is more than the step of the clock that Linux stamps files with.
const ClockTick = 20 * time.Millisecond

// Stamp tells, without reading a file, that it has not changed. It includes the inode's change
// time, which no program can set back, so it notices an edit that keeps the size and the date.
type Stamp struct {
	Size     int64
	Modified int64 // nanoseconds since 1970, as is Changed
	Changed  int64
	Inode    uint64
}

// StampOf follows links. A file that is missing has the zero Stamp.
func StampOf(path string) Stamp { return stat(path) }

// Exists reports whether there was a file.
func (s Stamp) Exists() bool { return s != Stamp{} }

func (s Stamp) String() string {
	return fmt.Sprintf("%d:%d:%d:%d", s.Size, s.Modified, s.Changed, s.Inode)
}
