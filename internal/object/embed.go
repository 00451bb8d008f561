// Package object reads and edits the CUDA parts of host object files.
package object

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"os"

	"warpcc/internal/output"
)

const (
	fatbinSection      = ".nv_fatbin"
	relocatableSection = "__nv_relfatbin"
	fatbinAlignment    = 8
	fatbinMagic        = 0xBA55ED50
)

// Embed writes an ELF object whose placeholder fatbin is replaced by a real one. This is what
// lets the host pass finish without waiting for the GPUs' passes: nothing refers to the fatbin's
// size, so the new one is appended and its section header pointed there.
func Embed(w io.Writer, object []byte, fatbinPath string) error {
	size, err := fatbinSize(fatbinPath)
	if err != nil {
		return err
	}
	file, err := edit(object)
	if err != nil {
		return err
	}
	// A source without kernels and device variables has neither section.
	section := cmp.Or(file.Section(fatbinSection), file.Section(relocatableSection))
	if section != nil {
		file.moveToEnd(section, size)
	}
	if _, err := w.Write(file.data); err != nil || section == nil {
		return err
	}
	return output.Append(w, fatbinPath)
}

// fatbinSize checks the length in the header, because fatbinary does not report a full disk.
func fatbinSize(path string) (uint64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	var header struct {
		Magic               uint32
		Version, HeaderSize uint16
		BodySize            uint64
	}
	err = binary.Read(file, binary.LittleEndian, &header)
	length, _ := file.Seek(0, io.SeekEnd)
	if err != nil || header.Magic != fatbinMagic || uint64(length) < uint64(header.HeaderSize)+header.BodySize {
		return 0, fmt.Errorf("the fatbin %s is cut short; is the disk full?", path)
	}
	return uint64(length), nil
}
