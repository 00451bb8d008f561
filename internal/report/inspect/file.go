// Package inspect finds the device code in objects, libraries and programs, and tabulates it.
package inspect

import (
	"bytes"
	"debug/elf"
	"debug/pe"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/format/fatbin"
	"warpcc/internal/target"
)

const (
	archiveMagic      = "!<arch>\n"
	thinArchiveMagic  = "!<thin>\n"
	archiveHeaderSize = 60
)

var (
	errFormat  = errors.New("it is not an object, a library, a program, a fatbin or a cubin")
	errArchive = errors.New("the archive is damaged or cut short")
)

// Part is a file, or a member of an archive.
type Part struct {
	Member string // empty outside an archive
	Data   *io.SectionReader
}

// Walk visits a file, or each of its members if it is an archive.
func Walk(path string, visit func(Part) error) error {
	return withFile(path, func(data *io.SectionReader) error {
		magic := head(data, len(archiveMagic))
		if magic != archiveMagic && magic != thinArchiveMagic {
			return visit(Part{Data: data})
		}
		return walkArchive(data, filepath.Dir(path), magic == thinArchiveMagic, visit)
	})
}

func withFile(path string, use func(*io.SectionReader) error) error {
	info, err := os.Stat(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer func() { _ = file.Close() }()
	return use(io.NewSectionReader(file, 0, info.Size()))
}

func head(data io.ReaderAt, size int) string {
	start := make([]byte, size)
	n, _ := data.ReadAt(start, 0)
	return string(start[:n])
}

func walkArchive(archive *io.SectionReader, dir string, thin bool, visit func(Part) error) error {
	var longNames string
	for at := int64(len(archiveMagic)); at < archive.Size(); at += at % 2 {
		header := head(io.NewSectionReader(archive, at, archiveHeaderSize), archiveHeaderSize)
		if len(header) < archiveHeaderSize {
			return errArchive
		}
		at += archiveHeaderSize
		name := strings.TrimSpace(header[:16])
		isTable := name == "/" || name == "//" || name == "/SYM64/"
		size, err := strconv.ParseUint(strings.TrimSpace(header[48:58]), 10, 62)
		if thin && !isTable {
			size = 0 // the member is a file of its own
		}
		if err != nil || int64(size) > archive.Size()-at {
			return errArchive
		}
		data := io.NewSectionReader(archive, at, int64(size))
		at += int64(size)
		if name == "//" {
			longNames = head(data, int(size))
		}
		if isTable {
			continue
		}
		if err := visitMember(Part{memberName(name, longNames), data}, dir, thin, visit); err != nil {
			return err
		}
	}
	return nil
}

func memberName(field, longNames string) string {
	if at, err := strconv.ParseUint(strings.TrimPrefix(field, "/"), 10, 31); err == nil && int(at) < len(longNames) {
		field = longNames[at:]
		if end := strings.IndexAny(field, "\n\x00"); end >= 0 {
			field = field[:end]
		}
	}
	return strings.TrimSuffix(field, "/")
}

func visitMember(member Part, dir string, thin bool, visit func(Part) error) (err error) {
	if thin {
		path := member.Member
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		err = withFile(path, func(data *io.SectionReader) error { return visit(Part{member.Member, data}) })
	} else {
		err = visit(member)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", member.Member, err)
	}
	return nil
}

// Read gives the device code of a file or of a member.
func (p Part) Read() (Code, error) {
	var code Code
	err := code.addPart(p)
	return code, err
}

func (c *Code) addPart(p Part) error {
	if head(p.Data, len(fatbin.Magic)) == fatbin.Magic {
		return c.addFatbins(p.Data)
	}
	if fatbin.IsCubin(p.Data) {
		return c.addCubinFile(p.Data)
	}
	if head(p.Data, len(elf.ELFMAG)) == elf.ELFMAG {
		file, err := elf.NewFile(p.Data)
		if err != nil {
			return errors.New("the ELF file is damaged or cut short")
		}
		return c.addSection(p.Data, elfSections(file))
	}
	if file, err := pe.NewFile(p.Data); err == nil && file.Machine != pe.IMAGE_FILE_MACHINE_UNKNOWN {
		return c.addSection(p.Data, coffSections(file))
	}
	if p.Member != "" {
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
