package object

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"io"
)

// referencesSection says where in the source an object's device code uses other files' symbols.
// Linkers leave it out of programs.
const (
	referencesSection = ".warpcc.references"
	flagExclude       = 0x80000000
)

// AddReferences returns an object with one more section. It leaves alone what is not plain 64-bit
// ELF, and objects with too many sections to count in the file's header.
func AddReferences(object, references []byte) []byte {
	return addSection(object, referencesSection, references)
}

func addSection(object []byte, title string, contents []byte) []byte {
	var header elf.Header64
	if _, err := binary.Decode(object, binary.LittleEndian, &header); err != nil ||
		!bytes.HasPrefix(object, []byte(elf.ELFMAG+"\x02\x01")) ||
		header.Shstrndx >= header.Shnum || header.Shnum+1 >= uint16(elf.SHN_LORESERVE) {
		return object
	}
	sections := make([]elf.Section64, header.Shnum+1)
	if _, err := binary.Decode(object[header.Shoff:], binary.LittleEndian, sections[:header.Shnum]); err != nil {
		return object
	}
	// The table of names and the table of sections both grow, so both move to the end.
	names := &sections[header.Shstrndx]
	name, moved := uint32(names.Size), uint64(len(object))
	object = append(object, object[names.Off:][:names.Size]...)
	object = append(object, title+"\x00"...)
	names.Off, names.Size = moved, uint64(len(object))-moved
	sections[header.Shnum] = elf.Section64{
		Name: name, Type: uint32(elf.SHT_PROGBITS), Flags: flagExclude,
		Off: uint64(len(object)), Size: uint64(len(contents)), Addralign: 1,
	}
	object = append(object, contents...)
	object = append(object, make([]byte, -len(object)&7)...)
	header.Shoff, header.Shnum = uint64(len(object)), header.Shnum+1
	object, _ = binary.Append(object, binary.LittleEndian, sections)
	_, _ = binary.Encode(object, binary.LittleEndian, header)
	return object
}

// References returns what AddReferences stored, or nothing.
func References(object io.ReaderAt) []byte {
	file, err := elf.NewFile(object)
	if err != nil || file.Section(referencesSection) == nil {
		return nil
	}
	references, _ := file.Section(referencesSection).Data()
	return references
}
