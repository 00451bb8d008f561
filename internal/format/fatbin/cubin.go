package fatbin

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"strings"

	"warpcc/internal/target"
)

// Module is what a cubin says about its code.
type Module struct {
	Arch        target.Arch
	Relocatable bool // the device link may still add to its kernels' needs
	Kernels     []Kernel
	Constants   []Variable
}

// Kernel is what one kernel needs of the GPU. Memory is in bytes.
type Kernel struct {
	Symbol      string
	Registers   int
	SpillStores int
	SpillLoads  int
	Frame       int // its own part of the stack
	Stack       int // UnknownStack if calls recurse or go through pointers
	Shared      int // static only
}

// UnknownStack stands for a stack whose size the tools could not bound.
const UnknownStack = -1

// Variable is a variable in device memory.
type Variable struct {
	Symbol string
	Size   int
}

// The attributes that matter here, of the many in a cubin's .nv.info sections.
const (
	attributeAccelerator = 0x09 // in .nv.compat
	attributeFrameSize   = 0x11
	attributeStackSize   = 0x12
	attributeRegisters   = 0x2f
	attributeAnnotations = 0x55
)

const (
	entryFlag = 0x10 // in a kernel's st_other

	// From sm_90 on, a kernel's shared section starts with memory that the system keeps for itself.
	reservedShared      = 1024
	firstReservedShared = 90
)

// Where an ELF header has its fields.
const (
	machineOffset = 18
	versionOffset = 20
	flagsOffset   = 48
)

var errCubin = errors.New("the cubin is damaged or cut short")

// IsCubin reports whether a file starts as a cubin does.
func IsCubin(file io.ReaderAt) bool {
	header := make([]byte, versionOffset+4)
	_, err := file.ReadAt(header, 0)
	return err == nil && bytes.HasPrefix(header, []byte(elf.ELFMAG)) &&
		elf.Machine(binary.LittleEndian.Uint16(header[machineOffset:])) == elf.EM_CUDA
}

// ReadCubin reads machine code for one GPU.
func ReadCubin(data []byte) (Module, error) {
	if !IsCubin(bytes.NewReader(data)) {
		return Module{}, errCubin
	}
	// Before CUDA 13 the version field holds the toolkit's version, which debug/elf refuses.
	data = bytes.Clone(data)
	binary.LittleEndian.PutUint32(data[versionOffset:], uint32(elf.EV_CURRENT))
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil || file.Class != elf.ELFCLASS64 {
		return Module{}, errCubin
	}
	c := cubin{data: data, sections: map[string]*elf.Section{}}
	for _, section := range file.Sections {
		c.sections[section.Name] = section
	}
	module := Module{Arch: c.arch(file), Relocatable: file.Type == elf.ET_REL}
	symbols, _ := file.Symbols() // a source without device code has none
	facts := c.symbolFacts()
	for i, symbol := range symbols {
		index := uint32(i + 1) // Symbols leaves out the null symbol
		if symbol.Section == elf.SHN_UNDEF {
			continue
		}
		if elf.ST_TYPE(symbol.Info) == elf.STT_FUNC && symbol.Other&entryFlag != 0 {
			kernel := Kernel{
				Symbol:    symbol.Name,
				Registers: facts[fact{attributeRegisters, index}],
				Shared:    c.shared(symbol.Name, module),
				Frame:     facts[fact{attributeFrameSize, index}],
				Stack:     facts[fact{attributeFrameSize, index}],
			}
			if stack, known := facts[fact{attributeStackSize, index}]; known {
				kernel.Stack = stack
			}
			kernel.SpillStores, kernel.SpillLoads = c.spills(symbol.Name)
			module.Kernels = append(module.Kernels, kernel)
		} else if symbol.Size > 0 && int(symbol.Section) < len(file.Sections) && file.Sections[symbol.Section].Name == ".nv.constant3" {
			module.Constants = append(module.Constants, Variable{symbol.Name, int(symbol.Size)})
		}
	}
	return module, nil
}

type cubin struct {
	data     []byte
	sections map[string]*elf.Section
}

func (c cubin) contents(name string) []byte {
	section, size := c.sections[name], uint64(len(c.data))
	if section == nil || section.Offset > size || section.FileSize > size-section.Offset {
		return nil
	}
	return c.data[section.Offset:][:section.FileSize]
}

func (c cubin) arch(file *elf.File) target.Arch {
	const (
		newLayout   = 8 // the ABI version from which the number is in the flags' second byte
		oldSpecific = 0x800
	)
	flags := binary.LittleEndian.Uint32(c.data[flagsOffset:])
	specific := flags&oldSpecific != 0
	if file.ABIVersion >= newLayout {
		flags, specific = flags>>8, false
	}
	for attribute, value := range attributes(c.contents(".nv.compat")) {
		specific = specific || attribute == attributeAccelerator && len(value) > 0 && value[0] != 0
	}
	if specific {
		return target.Arch{Number: int(flags & 0xff), Variant: target.Specific}
	}
	return target.Arch{Number: int(flags & 0xff)}
}

// attributes yields the records of an information section. Each has a format, an attribute and two
// bytes, which are its value or the length of the value that follows.
func attributes(section []byte) iter.Seq2[byte, []byte] {
	const formatSized = 4
	return func(yield func(byte, []byte) bool) {
		for len(section) >= 4 {
			value, rest := section[2:4], section[4:]
			if section[0] == formatSized {
				size := min(int(binary.LittleEndian.Uint16(value)), len(rest))
				value, rest = rest[:size], rest[size:]
			}
			if !yield(section[1], value) {
				return
			}
			section = rest
		}
	}
}

type fact struct {
	attribute byte
	symbol    uint32
}

func (c cubin) symbolFacts() map[fact]int {
	facts := map[fact]int{}
	for attribute, value := range attributes(c.contents(".nv.info")) {
		if len(value) == 8 {
			facts[fact{attribute, binary.LittleEndian.Uint32(value)}] = int(int32(binary.LittleEndian.Uint32(value[4:])))
		}
	}
	return facts
}

func (c cubin) shared(kernel string, module Module) int {
	section := c.sections[".nv.shared."+kernel]
	switch {
	case section == nil:
		return 0
	case module.Arch.Number >= firstReservedShared && !module.Relocatable && section.Size >= reservedShared:
		return int(section.Size - reservedShared)
	default:
		return int(section.Size)
	}
}

// spills adds up the instructions that ptxas has marked as spills, which gives the figures of ptxas -v.
func (c cubin) spills(kernel string) (stores, loads int) {
	const (
		markSpill       = 1
		instructionSize = 16
		storeLocal      = 0x387
		loadLocal       = 0x983
	)
	widths := [8]int{1, 1, 2, 2, 4, 8, 16, 16}
	text := c.contents(".text." + kernel)
	for attribute, marks := range attributes(c.contents(".nv.info." + kernel)) {
		for ; attribute == attributeAnnotations && len(marks) >= 8; marks = marks[8:] {
			at := int(binary.LittleEndian.Uint32(marks[4:]))
			if binary.LittleEndian.Uint32(marks) != markSpill || at > len(text)-instructionSize {
				continue
			}
			switch width := widths[text[at+9]>>1&7]; binary.LittleEndian.Uint16(text[at:]) & 0xfff {
			case storeLocal:
				stores += width
			case loadLocal:
				loads += width
			}
		}
	}
	return stores, loads
}

// PTXKernels lists the kernels that PTX defines.
func PTXKernels(ptx []byte) (symbols []string) {
	for line := range bytes.Lines(ptx) {
		if before, rest, found := bytes.Cut(line, []byte(".entry ")); found && (len(before) == 0 || before[0] == '.') && !bytes.HasPrefix(before, []byte(".extern")) {
			symbol, _, _ := strings.Cut(string(rest), "(")
			symbols = append(symbols, strings.TrimSpace(symbol))
		}
	}
	return symbols
}
