// Package lto reads and writes what -dlto adds to an object: its device code once more, as LLVM's bitcode.
package lto

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/klauspost/compress/zstd"

	"warpcc/internal/format/fatbin"
	"warpcc/internal/target"
)

// ErrDamaged is for a section that cannot be read.
var ErrDamaged = errors.New("its code for -dlto is damaged or cut short")

// Flags are what a source's options ask of the back end. Modules are joined only if theirs are the same.
type Flags struct {
	FastMath, FlushToZero, PreciseDivision, PreciseSqrt, FuseMultiplyAdd, LineInfo bool

	MaxRegisters int
	Ptxas        []string
}

// Module is the front end's output for one virtual architecture.
type Module struct {
	Virtual target.Arch
	Cubins  []target.Arch
	Size    int64 // as it is stored
}

// Header is a section's first line, in JSON. The modules follow, each compressed.
type Header struct {
	Plugin     string // only the plugin that wrote a module can finish it
	FatbinSize int64  // of the machine code that the modules stand for
	Flags      Flags
	Modules    []Module
}

// Encode gives a section's contents. There is bitcode for each of the header's modules.
func Encode(header Header, bitcode [][]byte) ([]byte, error) {
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	var stored []byte
	header.Modules = slices.Clone(header.Modules)
	for i, module := range bitcode {
		before := len(stored)
		stored = encoder.EncodeAll(module, stored)
		header.Modules[i].Size = int64(len(stored) - before)
	}
	line, err := json.Marshal(header)
	return slices.Concat(line, []byte("\n"), stored), errors.Join(err, encoder.Close())
}

// Section is what Encode wrote.
type Section struct {
	Header
	stored *io.SectionReader
}

// Decode reads only the header. It refuses several sections in one, which is what a partial link makes of them.
func Decode(data *io.SectionReader) (Section, error) {
	var section Section
	line, err := bufio.NewReader(io.NewSectionReader(data, 0, data.Size())).ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &section.Header) != nil {
		return Section{}, ErrDamaged
	}
	section.stored = io.NewSectionReader(data, int64(len(line)), data.Size()-int64(len(line)))
	rest := section.stored.Size()
	for _, module := range section.Modules {
		if module.Size < 0 || module.Size > rest {
			return Section{}, ErrDamaged
		}
		rest -= module.Size
	}
	if rest != 0 {
		return Section{}, ErrDamaged
	}
	return section, nil
}

// Bitcode gives the module for a virtual architecture.
func (s Section) Bitcode(virtual target.Arch) ([]byte, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(fatbin.MaxImageSize))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	var at int64
	for _, module := range s.Modules {
		if module.Virtual != virtual {
			at += module.Size
			continue
		}
		stored, err := io.ReadAll(io.NewSectionReader(s.stored, at, module.Size))
		if err != nil {
			return nil, err
		}
		bitcode, err := decoder.DecodeAll(stored, nil)
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
		}
		return bitcode, nil
	}
	return nil, ErrDamaged
}

// For chooses the module that a GPU's machine code was made of, or else the newest that it can be made of.
func (h Header) For(gpu target.Arch) (virtual target.Arch, found bool) {
	fitting := slices.DeleteFunc(slices.Clone(h.Modules), func(module Module) bool { return !module.Virtual.AssemblesFor(gpu) })
	if len(fitting) == 0 {
		return target.Arch{}, false
	}
	if own := slices.IndexFunc(fitting, func(module Module) bool { return slices.Contains(module.Cubins, gpu) }); own >= 0 {
		return fitting[own].Virtual, true
	}
	return slices.MaxFunc(fitting, func(a, b Module) int {
		return cmp.Or(cmp.Compare(a.Virtual.Number, b.Virtual.Number), cmp.Compare(a.Virtual.Variant, b.Virtual.Variant))
	}).Virtual, true
}
