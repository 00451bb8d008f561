// Package inspect finds the device code in objects, libraries and programs, and tabulates it.
package inspect

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"errors"
	"io"
	"slices"
	"strings"

	"warpcc/internal/format/archive"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/target"
)

var errFormat = errors.New("it is not an object, a library, a program, a fatbin or a cubin")

func head(data io.ReaderAt, size int) string {
	start := make([]byte, size)
	n, _ := data.ReadAt(start, 0)
	return string(start[:n])
}

// Read gives the device code of a file or of a member.
func Read(member archive.Member) (Code, error) {
	var code Code
	err := code.addMember(member)
	return code, err
}

func (c *Code) addMember(member archive.Member) error {
	if head(member.Data, len(fatbin.Magic)) == fatbin.Magic {
		return c.addFatbins(member.Data)
	}
	if fatbin.IsCubin(member.Data) {
		return c.addCubinFile(member.Data)
	}
	if head(member.Data, len(elf.ELFMAG)) == elf.ELFMAG {
		file, err := elf.NewFile(member.Data)
		if err != nil {
			return errors.New("the ELF file is damaged or cut short")
		}
		return c.addSection(member.Data, elfSections(file))
	}
	if file, err := pe.NewFile(member.Data); err == nil && file.Machine != pe.IMAGE_FILE_MACHINE_UNKNOWN {
		return c.addSection(member.Data, coffSections(file))
	}
	if member.Name != "" {
		return nil // an archive may hold anything
	}
	return errFormat
}

type section struct {
	name         string
	offset, size int64
}

func elfSections(file *elf.File) (sections []section) {
	for _, s := range file.Sections {
		if s.Type != elf.SHT_NOBITS {
			sections = append(sections, section{s.Name, int64(s.Offset), int64(s.FileSize)})
		}
	}
	return sections
}

func coffSections(file *pe.File) (sections []section) {
	for _, s := range file.Sections {
		sections = append(sections, section{s.Name, int64(s.Offset), int64(s.Size)})
	}
	return sections
}

// addSection prefers linked code, beside which a program still holds the relocatable code that it
// was linked from. A Windows program keeps eight letters of a section's name.
func (c *Code) addSection(file *io.SectionReader, sections []section) error {
	for _, prefix := range []string{".nv_fatb", "__nv_rel"} {
		if i := slices.IndexFunc(sections, func(s section) bool { return strings.HasPrefix(s.name, prefix) }); i >= 0 {
			return c.addFatbins(io.NewSectionReader(file, sections[i].offset, sections[i].size))
		}
	}
	return nil
}

func (c *Code) addFatbins(data *io.SectionReader) error {
	for image, err := range fatbin.Images(data) {
		if err == nil {
			err = c.addImage(image)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Code) addImage(image fatbin.Image) (err error) {
	var data []byte
	if image.Kind == fatbin.Cubin || image.Kind == fatbin.PTX {
		if data, err = image.Code(); err != nil {
			return err
		}
	}
	return c.Add(image.Kind, image.Arch, data)
}

// Add reads an image. It is told the architecture, since a cubin does not say that it is for a family.
func (c *Code) Add(kind fatbin.Kind, arch target.Arch, data []byte) (err error) {
	var module fatbin.Module
	switch kind {
	case fatbin.Cubin:
		module, err = fatbin.ReadCubin(data)
	case fatbin.PTX:
		for _, symbol := range fatbin.PTXKernels(data) {
			module.Kernels = append(module.Kernels, fatbin.Kernel{Symbol: symbol})
		}
	default:
	}
	module.Arch = arch
	*c = append(*c, Image{kind, module})
	return err
}

func (c *Code) addCubinFile(file *io.SectionReader) error {
	if file.Size() > fatbin.MaxImageSize {
		return errors.New("the cubin is larger than the limit of 1 GiB")
	}
	var data bytes.Buffer
	if _, err := data.ReadFrom(io.NewSectionReader(file, 0, file.Size())); err != nil {
		return err
	}
	module, err := fatbin.ReadCubin(data.Bytes())
	*c = append(*c, Image{fatbin.Cubin, module})
	return err
}
