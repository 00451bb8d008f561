package object

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"warpcc/internal/format/archive"
	"warpcc/internal/format/lto"
	"warpcc/internal/target"
)

// bitcodeSection holds what package lto writes. Linkers leave it out of programs, and nvlink does not look at it.
const bitcodeSection = ".warpcc.lto"

// bitcodeMagic stands once in a file, however many modules that has.
const bitcodeMagic = "BC\xc0\xde"

// AddBitcode returns an object with that section, where AddReferences would add one.
func AddBitcode(object, section []byte) []byte { return addSection(object, bitcodeSection, section) }

// StoredModules says what bitcode a file has, with an entry for each object in it that has relocatable device code.
// The entry is empty for one that has none, or whose machine code has been joined by that of other objects.
func StoredModules(path string) (headers []lto.Header, isArchive bool) {
	_ = walkRelocatable(path, func(member archive.Member, code *io.SectionReader) error { // Check tells of damage
		section, err := bitcodeOf(member)
		if err != nil || section.FatbinSize != code.Size() {
			section = lto.Section{}
		}
		headers, isArchive = append(headers, section.Header), member.Name != ""
		return nil
	})
	return headers, isArchive
}

// Taken is the module of the object that has this place among StoredModules.
type Taken struct {
	Object  int
	Virtual target.Arch
	Bitcode string // the file that it is written to
	Follows bool   // whether it will come after another in one file
	Fatbin  string // the file that stands for the object's machine code
}

// TakeModules hands to keep the bitcode of each module that is asked for.
func TakeModules(path string, wanted []Taken, keep func(Taken, []byte) error) error {
	return walkTaken(path, wanted, func(member archive.Member, module *Taken) error {
		if module == nil {
			return nil
		}
		section, err := bitcodeOf(member)
		if err != nil {
			return err
		}
		bitcode, err := section.Bitcode(module.Virtual)
		if err != nil {
			return err
		}
		if module.Follows {
			bitcode = bytes.TrimPrefix(bitcode, []byte(bitcodeMagic))
		}
		return keep(*module, bitcode)
	})
}

// ReplaceCode writes a twin of a file for nvlink, in which the objects whose modules were taken have other fatbins.
func ReplaceCode(twin io.Writer, path string, taken []Taken) error {
	count := 0
	return walkTaken(path, taken, func(member archive.Member, module *Taken) error {
		object, err := io.ReadAll(io.NewSectionReader(member.Data, 0, member.Data.Size()))
		if err == nil && module != nil {
			var replaced bytes.Buffer
			err = Embed(&replaced, object, module.Fatbin)
			object = replaced.Bytes()
		}
		if count++; err != nil {
			return err
		}
		return writeMember(twin, member.Name != "", count, object)
	})
}

// walkTaken gives visit no module for an object that is not among those taken.
func walkTaken(path string, taken []Taken, visit func(archive.Member, *Taken) error) error {
	count := 0
	err := walkRelocatable(path, func(member archive.Member, _ *io.SectionReader) error {
		var module *Taken
		if len(taken) > 0 && taken[0].Object == count {
			module, taken = &taken[0], taken[1:]
		}
		count++
		return visit(member, module)
	})
	if err == nil && len(taken) > 0 {
		return fmt.Errorf("it has changed, or %w", lto.ErrDamaged)
	}
	return err
}

// writeMember numbers an archive's members from 1.
func writeMember(w io.Writer, inArchive bool, number int, object []byte) (err error) {
	if inArchive {
		header := fmt.Sprintf("%-16s%-12d%-6d%-6d%-8d%-10d`\n", fmt.Sprintf("%d.o/", number), 0, 0, 0, 644, len(object))
		if number == 1 {
			header = "!<arch>\n" + header
		}
		object = slices.Concat([]byte(header), object, make([]byte, len(object)&1))
	}
	_, err = w.Write(object)
	return err
}

func walkRelocatable(path string, visit func(member archive.Member, code *io.SectionReader) error) error {
	return archive.Walk(path, func(member archive.Member) error {
		if code, _ := findSection(member.Data, relocatableSection); code != nil {
			return visit(member, code)
		}
		return nil
	})
}

func bitcodeOf(member archive.Member) (lto.Section, error) {
	data, _ := findSection(member.Data, bitcodeSection)
	if data == nil {
		return lto.Section{}, lto.ErrDamaged
	}
	return lto.Decode(data)
}
