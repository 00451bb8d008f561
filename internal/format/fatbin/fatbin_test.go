package fatbin

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/pierrec/lz4/v4"
	"pgregory.net/rapid"

	"warpcc/internal/target"
)

func encode[T any](start []byte, value T) []byte {
	data, _ := binary.Append(start, binary.LittleEndian, value) // all have a fixed size
	return data
}

type content struct {
	Kind Kind
	Arch target.Arch
	Code string
}

func image(c content, compression uint64) []byte {
	stored := []byte(c.Code)
	switch compression {
	case flagLZ4:
		stored = make([]byte, lz4.CompressBlockBound(len(c.Code)))
		n, _ := lz4.CompressBlock([]byte(c.Code), stored, nil)
		stored = stored[:n]
	case flagZstd:
		stored = zstd.EncodeTo(nil, stored)
	}
	padding := make([]byte, -len(stored)&(alignment-1))
	return slices.Concat(encode(nil, imageHeader{
		Kind: c.Kind, HeaderSize: uint32(binary.Size(imageHeader{})), Arch: uint32(c.Arch.Number),
		PaddedSize: int64(len(stored) + len(padding)), CompressedSize: uint32(len(stored)), FullSize: uint64(len(c.Code)),
		Flags: compression | map[target.Variant]uint64{target.Specific: flagSpecific, target.Family: flagFamily}[c.Arch.Variant],
	}), stored, padding)
}

func container(body []byte) []byte {
	return append(encode(nil, containerHeader{[4]byte([]byte(Magic)), 1, uint16(binary.Size(containerHeader{})), int64(len(body))}), body...)
}

func drawFatbin(t *rapid.T) (contents []content, data []byte) {
	for range rapid.IntRange(1, 3).Draw(t, "images") {
		c := content{
			rapid.SampledFrom([]Kind{PTX, Cubin, LTO, 99}).Draw(t, "kind"),
			rapid.SampledFrom([]target.Arch{{Number: 75}, {Number: 90, Variant: target.Specific}, {Number: 100, Variant: target.Family}}).Draw(t, "arch"),
			rapid.StringMatching(`([ab]{8}){1,9}`).Draw(t, "code"),
		}
		contents, data = append(contents, c), append(data, image(c, rapid.SampledFrom([]uint64{0, flagLZ4, flagZstd}).Draw(t, "compression"))...)
	}
	return contents, container(data)
}

func read(data []byte) (contents []content, err error) {
	for image, err := range Images(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))) {
		if err != nil {
			return nil, err
		}
		code, err := image.Code()
		if err != nil {
			return nil, err
		}
		contents = append(contents, content{image.Kind, image.Arch, string(code)})
	}
	return contents, nil
}

func TestImagesComeBackAcrossPadding(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		first, firstData := drawFatbin(t)
		second, secondData := drawFatbin(t)
		got, err := read(slices.Concat(firstData, make([]byte, alignment*rapid.IntRange(0, 2).Draw(t, "padding")), secondData))
		if want := slices.Concat(first, second); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("got %v, %v; want %v", got, err, want)
		}
	})
}

func TestEveryCutIsRefused(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		_, data := drawFatbin(t)
		if got, err := read(data[:rapid.IntRange(1, len(data)-1).Draw(t, "length")]); !errors.Is(err, errDamaged) {
			t.Fatalf("got %v, %v", got, err)
		}
	})
}

func TestImpossibleImagesAreRefused(t *testing.T) {
	t.Parallel()
	size := uint32(binary.Size(imageHeader{}))
	for _, header := range []imageHeader{
		{},
		{HeaderSize: size, PaddedSize: -8},
		{HeaderSize: size, PaddedSize: 16},
		{HeaderSize: size, PaddedSize: 8, CompressedSize: 8, FullSize: 8, Flags: flagZstd},
		{HeaderSize: size, PaddedSize: 8, CompressedSize: 8, FullSize: MaxImageSize + 1, Flags: flagLZ4},
		{HeaderSize: size, PaddedSize: 8, CompressedSize: 8, FullSize: 9, Flags: flagLZ4},
	} {
		if got, err := read(container(append(encode(nil, header), "\x70literal"...))); err == nil {
			t.Errorf("%+v gave %v", header, got)
		}
	}
}

func TestPTXKernels(t *testing.T) {
	t.Parallel()
	ptx := []string{".visible .entry a(", ".entry b ()", ".extern .entry elsewhere(", "// .entry comment(", ".func f("}
	if got := PTXKernels([]byte(strings.Join(ptx, "\n"))); !slices.Equal(got, []string{"a", "b"}) {
		t.Errorf("got %q", got)
	}
}
