package fatbin

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"testing"

	"warpcc/internal/target"
)

// exampleCubin has the kernel k, a device function and a constant.
func exampleCubin(abi byte, flags uint32) []byte {
	fact := func(attribute byte, value int32) []byte {
		return encode([]byte{4, attribute, 8, 0}, [2]int32{1, value})
	}
	function := elf.ST_INFO(elf.STB_GLOBAL, elf.STT_FUNC)
	sections := []struct {
		name string
		kind elf.SectionType
		data []byte
	}{
		{"", elf.SHT_NULL, nil},
		{".strtab", elf.SHT_STRTAB, []byte("\x00k\x00f\x00table\x00")},
		{".symtab", elf.SHT_SYMTAB, encode(nil, []elf.Sym64{
			{}, {Name: 1, Info: function, Other: entryFlag, Shndx: 4}, {Name: 3, Info: function, Shndx: 4}, {Name: 5, Shndx: 3, Size: 40},
		})},
		{".nv.constant3", elf.SHT_PROGBITS, make([]byte, 40)},
		{".text.k", elf.SHT_PROGBITS, make([]byte, 16)},
		{".nv.shared.k", elf.SHT_PROGBITS, make([]byte, reservedShared+12)},
		{".nv.info", elf.SHT_LOPROC, slices.Concat(fact(attributeRegisters, 24), fact(attributeFrameSize, 8), fact(attributeStackSize, UnknownStack))},
		{".shstrtab", elf.SHT_STRTAB, nil},
	}
	var body, names []byte
	var table []elf.Section64
	start := binary.Size(elf.Header64{})
	for _, s := range sections {
		name := len(names)
		if names = append(names, s.name+"\x00"...); s.name == ".shstrtab" {
			s.data = names
		}
		table = append(table, elf.Section64{Name: uint32(name), Type: uint32(s.kind), Off: uint64(start + len(body)), Size: uint64(len(s.data)), Link: 1})
		body = append(body, s.data...)
	}
	header := elf.Header64{
		Type: uint16(elf.ET_EXEC), Machine: uint16(elf.EM_CUDA), Version: 129, Flags: flags, Shoff: uint64(start + len(body)),
		Shentsize: uint16(binary.Size(elf.Section64{})), Shnum: uint16(len(table)), Shstrndx: uint16(len(table) - 1),
	}
	copy(header.Ident[:], append([]byte(elf.ELFMAG+"\x02\x01\x01\x33"), abi))
	return encode(append(encode(nil, header), body...), table)
}

func TestReadCubin(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		abi    byte
		flags  uint32
		arch   target.Arch
		shared int
	}{
		{7, 80, target.Arch{Number: 80}, reservedShared + 12},
		{7, 0x800 | 90, target.Arch{Number: 90, Variant: target.Specific}, 12},
		{8, 120 << 8, target.Arch{Number: 120}, 12},
	} {
		want := Module{
			Arch:      c.arch,
			Kernels:   []Kernel{{Symbol: "k", Registers: 24, Frame: 8, Stack: UnknownStack, Shared: c.shared}},
			Constants: []Variable{{"table", 40}},
		}
		if got, err := ReadCubin(exampleCubin(c.abi, c.flags)); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, %v; want %+v", got, err, want)
		}
	}
}

func TestEveryCutOfACubinIsRefused(t *testing.T) {
	t.Parallel()
	whole := exampleCubin(8, 90<<8)
	for length := range whole {
		if _, err := ReadCubin(whole[:length]); !errors.Is(err, errCubin) {
			t.Fatalf("%d bytes gave %v", length, err)
		}
	}
}
