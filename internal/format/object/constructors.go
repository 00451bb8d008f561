package object

import (
	"debug/elf"
	"encoding/binary"
	"slices"
)

const moduleConstructor = "__cuda_module_ctor"

// registerFirst has the file's GPU code registered before its global objects are constructed, as in
// nvcc. Clang does it after them, so a constructor could neither launch a kernel nor set a variable.
func (e *editor) registerFirst() {
	symbols, _ := e.Symbols() // an object without symbols registers nothing
	at := slices.IndexFunc(symbols, func(s elf.Symbol) bool { return s.Name == moduleConstructor })
	if at < 0 {
		return
	}
	callsConstructor := func(call elf.Rela64) bool {
		i := int(elf.R_SYM64(call.Info)) - 1
		return i >= 0 && symbols[i].Section == symbols[at].Section && symbols[i].Value+uint64(call.Addend) == symbols[at].Value
	}
	for _, section := range e.Sections {
		if section.Type != elf.SHT_RELA || e.Sections[section.Info].Name != ".init_array" { //nolint:misspell // an ELF name
			continue
		}
		calls := make([]elf.Rela64, section.FileSize/section.Entsize)
		_, _ = binary.Decode(e.contents(section), e.ByteOrder, calls) // there is room for just these
		for i := slices.IndexFunc(calls, callsConstructor); i > 0; i-- {
			calls[i-1].Info, calls[i].Info = calls[i].Info, calls[i-1].Info
			calls[i-1].Addend, calls[i].Addend = calls[i].Addend, calls[i-1].Addend
		}
		_, _ = binary.Encode(e.contents(section), e.ByteOrder, calls)
	}
}
