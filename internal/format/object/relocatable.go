package object

import (
	"debug/elf"
	"io"
	"os"
	"strconv"
	"strings"

	"warpcc/internal/format/fatbin"
)

const (
	archiveMagic      = "!<arch>\n"
	archiveHeaderSize = 60
)

// MayNeedDeviceLink reports whether an object or archive could hold relocatable device code.
func MayNeedDeviceLink(path string) bool {
	return mayHold(path, func(*io.SectionReader) bool { return true })
}

// MayHoldLTO reports whether an object or archive could hold the IR that nvcc's -dlto writes.
func MayHoldLTO(path string) bool {
	return mayHold(path, func(code *io.SectionReader) bool {
		for image, err := range fatbin.Images(code) {
			if err != nil || image.Kind == fatbin.LTO {
				return true
			}
		}
		return false
	})
}

// mayHold asks wanted about the relocatable device code of each object in a file. What it cannot
// read, such as a thin archive, is left for nvlink to judge.
func mayHold(path string, wanted func(code *io.SectionReader) bool) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	header := make([]byte, archiveHeaderSize)
	if _, err := file.ReadAt(header[:len(archiveMagic)], 0); err != nil || string(header[:len(archiveMagic)]) != archiveMagic {
		code, err := relocatableCode(file)
		return err != nil || code != nil && wanted(code)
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
		if code, _ := relocatableCode(io.NewSectionReader(file, at, int64(size))); code != nil && wanted(code) {
			return true
		}
		at += int64(size + size%2)
	}
}

func relocatableCode(object io.ReaderAt) (*io.SectionReader, error) {
	file, err := elf.NewFile(object)
	if err != nil {
		return nil, err
	}
	if section := file.Section(relocatableSection); section != nil {
		return io.NewSectionReader(object, int64(section.Offset), int64(section.FileSize)), nil
	}
	return nil, nil //nolint:nilnil // a plain object
}
