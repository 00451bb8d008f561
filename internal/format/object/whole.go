package object

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"io"
	"os"
)

const fatbinMagic = 0xBA55ED50

// CheckCubin fails if a cubin lacks the tables that it ends with.
func CheckCubin(path string) error {
	var header elf.Header64
	length, err := readHeader(path, &header)
	if err == nil && length < tablesEnd(header) {
		return cutShort(path)
	}
	return err
}

func tablesEnd(header elf.Header64) uint64 {
	return max(header.Shoff+uint64(header.Shnum)*uint64(header.Shentsize), header.Phoff+uint64(header.Phnum)*uint64(header.Phentsize))
}

// CheckFatbin fails if a fatbin is shorter than its header says.
func CheckFatbin(path string) error {
	_, err := fatbinSize(path)
	return err
}

func fatbinSize(path string) (uint64, error) {
	var header struct {
		Magic               uint32
		Version, HeaderSize uint16
		BodySize            uint64
	}
	length, err := readHeader(path, &header)
	if err == nil && (header.Magic != fatbinMagic || length < uint64(header.HeaderSize)+header.BodySize) {
		return 0, cutShort(path)
	}
	return length, err
}

func readHeader[Header any](path string, header *Header) (length uint64, err error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	if binary.Read(file, binary.LittleEndian, header) != nil {
		return 0, cutShort(path)
	}
	end, err := file.Seek(0, io.SeekEnd)
	return uint64(end), err
}

func cutShort(path string) error { return fmt.Errorf("%s is cut short; is the disk full?", path) }
