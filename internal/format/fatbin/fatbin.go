// Package fatbin reads NVIDIA's containers of device code: fatbins, and the cubins in them.
package fatbin

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"

	"warpcc/internal/target"
)

// Magic is what a fatbin starts with.
const Magic = "\x50\xed\x55\xba"

// MaxImageSize bounds one image once it is decompressed.
const MaxImageSize = 1 << 30

// Kind is the form of an image's code.
type Kind uint16

// The kinds that have a name. A newer toolkit may write others.
const (
	PTX   Kind = 1
	Cubin Kind = 2
	LTO   Kind = 8
)

const (
	flagLZ4      = 1 << 13
	flagZstd     = 1 << 15
	flagSpecific = 1 << 20
	flagFamily   = 1 << 21
)

const alignment = 8

var errDamaged = errors.New("the fatbin is damaged or cut short")

type containerHeader struct {
	Magic               [4]byte
	Version, HeaderSize uint16
	BodySize            int64
}

type imageHeader struct {
	Kind           Kind
	_              uint16
	HeaderSize     uint32
	PaddedSize     int64
	CompressedSize uint32
	_              [2]uint32
	Arch           uint32
	_              [2]uint32
	Flags          uint64
	_              uint64
	FullSize       uint64
}

// Image is the code of one source for one architecture.
type Image struct {
	Kind Kind
	Arch target.Arch

	header imageHeader
	stored *io.SectionReader
}

// Images yields the images of fatbins that lie one after another, as they do in a program's section.
func Images(data *io.SectionReader) iter.Seq2[Image, error] {
	return func(yield func(Image, error) bool) {
		for at := int64(0); at < data.Size(); {
			var header containerHeader
			if isPadding(data, at) {
				at += alignment
				continue
			}
			err := readHeader(data, at, &header)
			at += int64(header.HeaderSize)
			if err != nil || string(header.Magic[:]) != Magic || header.HeaderSize == 0 || header.BodySize < 0 || header.BodySize > data.Size()-at {
				yield(Image{}, errDamaged)
				return
			}
			if !yieldImages(io.NewSectionReader(data, at, header.BodySize), yield) {
				return
			}
			at += header.BodySize + -header.BodySize&(alignment-1)
		}
	}
}

func isPadding(data io.ReaderAt, at int64) bool {
	var word [alignment]byte
	n, _ := data.ReadAt(word[:], at)
	return n > 0 && word == [alignment]byte{}
}

func yieldImages(body *io.SectionReader, yield func(Image, error) bool) bool {
	for at := int64(0); at < body.Size(); {
		var header imageHeader
		err := readHeader(body, at, &header)
		at += int64(header.HeaderSize)
		if err != nil || header.HeaderSize == 0 || header.PaddedSize < 0 || header.PaddedSize > body.Size()-at {
			yield(Image{}, errDamaged)
			return false
		}
		if !yield(Image{header.Kind, header.arch(), header, io.NewSectionReader(body, at, header.PaddedSize)}, nil) {
			return false
		}
		at += header.PaddedSize
	}
	return true
}

func readHeader[Header containerHeader | imageHeader](data io.ReaderAt, at int64, header *Header) error {
	return binary.Read(io.NewSectionReader(data, at, int64(binary.Size(header))), binary.LittleEndian, header)
}

func (h imageHeader) arch() target.Arch {
	arch := target.Arch{Number: int(h.Arch)}
	switch {
	case h.Flags&flagSpecific != 0:
		arch.Variant = target.Specific
	case h.Flags&flagFamily != 0:
		arch.Variant = target.Family
	}
	return arch
}

// Name is an architecture as -code spells it for this kind of code.
func (k Kind) Name(arch target.Arch) string {
	switch k {
	case PTX:
		return arch.Virtual()
	case LTO:
		return "lto_" + arch.String()
	default:
		return arch.Real()
	}
}

// Code returns the image's bytes, decompressed.
func (i Image) Code() ([]byte, error) {
	if i.stored.Size() > MaxImageSize || i.header.FullSize > MaxImageSize {
		return nil, fmt.Errorf("the code for %s is larger than the limit of 1 GiB", i.Kind.Name(i.Arch))
	}
	stored := make([]byte, i.stored.Size())
	if _, err := i.stored.ReadAt(stored, 0); err != nil {
		return nil, errDamaged
	}
	if i.header.Flags&(flagLZ4|flagZstd) == 0 {
		return stored, nil
	}
	code, err := i.decompress(stored[:min(len(stored), int(i.header.CompressedSize))])
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	if uint64(len(code)) != i.header.FullSize {
		return nil, errDamaged
	}
	return code, nil
}

func (i Image) decompress(stored []byte) ([]byte, error) {
	code := make([]byte, i.header.FullSize)
	if i.header.Flags&flagLZ4 != 0 {
		n, err := lz4.UncompressBlock(stored, code)
		return code[:max(n, 0)], err
	}
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxImageSize))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	return decoder.DecodeAll(stored, code[:0])
}
