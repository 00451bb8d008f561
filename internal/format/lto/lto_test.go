package lto

import (
	"bytes"
	"io"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/target"
)

func decode(data []byte) (Section, error) {
	return Decode(io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data))))
}

func TestModulesComeBackOnlyFromOneWholeSection(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bitcode := rapid.SliceOfN(rapid.SliceOfN(rapid.Byte(), 1, 200), 1, 3).Draw(t, "bitcode")
		var header Header
		for i := range bitcode {
			header.Modules = append(header.Modules, Module{Virtual: target.Arch{Number: 80 + i}})
		}
		data, err := Encode(header, bitcode)
		if err != nil {
			t.Fatal(err)
		}
		section, err := decode(data)
		if err != nil {
			t.Fatal(err)
		}
		for i, module := range header.Modules {
			if got, err := section.Bitcode(module.Virtual); err != nil || !bytes.Equal(got, bitcode[i]) {
				t.Fatalf("module %d comes back as %x, %v", i, got, err)
			}
		}
		for _, other := range [][]byte{data[:rapid.IntRange(0, len(data)-1).Draw(t, "cut")], slices.Concat(data, data)} {
			if _, err := decode(other); err == nil {
				t.Fatalf("%d bytes pass for a section of %d", len(other), len(data))
			}
		}
	})
}

func TestAGPUGetsItsOwnModuleOrTheNewest(t *testing.T) {
	arch := func(number int) target.Arch { return target.Arch{Number: number} }
	header := Header{Modules: []Module{{Virtual: arch(80), Cubins: []target.Arch{arch(80), arch(89)}}, {Virtual: arch(86)}}}
	for gpu, want := range map[int]int{75: 0, 80: 80, 89: 80, 90: 86} {
		if got, found := header.For(arch(gpu)); got.Number != want || found != (want != 0) {
			t.Errorf("sm_%d gets %v, %v", gpu, got, found)
		}
	}
}
