package object

import (
	"debug/elf"
	"io"
	"os"
	"strconv"
	"strings"
)

const (
	archiveMagic      = "!<arch>\n"
	archiveHeaderSize = 60
)

// MayNeedDeviceLink reports whether an object or archive could hold relocatable device code.
// What it cannot read, such as a thin archive, is left for nvlink to judge.
func MayNeedDeviceLink(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header := make([]byte, archiveHeaderSize)
	if _, err := file.ReadAt(header[:len(archiveMagic)], 0); err != nil || string(header[:len(archiveMagic)]) != archiveMagic {
		found, err := hasRelocatableCode(file)
		return found || err != nil
	}
	for at := int64(len(archiveMagic)); ; {
		if _, err := file.ReadAt(header, at); err != nil {
			return false
		}
		size, err := strconv.ParseUint(strings.TrimSpace(string(header[48:58])), 10, 62)
		if err != nil {
			return true
		}
		at += archiveHeaderSize
		if found, _ := hasRelocatableCode(io.NewSectionReader(file, at, int64(size))); found {
			return true
		}
		at += int64(size + size%2)
	}
}

func hasRelocatableCode(object io.ReaderAt) (bool, error) {
	file, err := elf.NewFile(object)
	return err == nil && file.Section(relocatableSection) != nil, err
}
