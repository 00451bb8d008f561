package ptx

import (
	"strconv"
	"strings"
)

// Kind says how a type's bits are read.
type Kind uint8

// The kinds. Those from Float on are floating-point.
const (
	Untyped Kind = iota
	Predicate
	Unsigned
	Signed
	Float
	Brain  // bf16
	Tensor // tf32
	E4M3
	E5M2
)

// Type is a fundamental type, or a pair packed in one register.
type Type struct {
	Kind   Kind
	Bits   uint8 // of one element
	Packed bool
}

// TypeNamed reads a name such as "f16x2". The Bits are 0 if it names no type.
func TypeNamed(name string) Type {
	name, packed := strings.CutSuffix(name, "x2")
	switch name {
	case "pred":
		return Type{Predicate, 1, packed}
	case "bf16":
		return Type{Brain, 16, packed}
	case "tf32":
		return Type{Tensor, 32, packed}
	case "e4m3":
		return Type{E4M3, 8, packed}
	case "e5m2":
		return Type{E5M2, 8, packed}
	case "":
		return Type{}
	}
	letter := strings.IndexByte("busf", name[0])
	switch size := name[1:]; size {
	case "8", "16", "32", "64", "128":
		if bits, _ := strconv.Atoi(size); letter >= 0 {
			return Type{[...]Kind{Untyped, Unsigned, Signed, Float}[letter], uint8(bits), packed}
		}
	}
	return Type{}
}

// Width is the number of bits in a whole value.
func (t Type) Width() int {
	if t.Packed {
		return 2 * int(t.Bits)
	}
	return int(t.Bits)
}

// Bytes is the size of a whole value in memory.
func (t Type) Bytes() int { return (t.Width() + 7) / 8 }

// Element is the type of half of a packed type, and any other type itself.
func (t Type) Element() Type { return Type{Kind: t.Kind, Bits: t.Bits} }

// IsFloat reports whether the type is floating-point.
func (t Type) IsFloat() bool { return t.Kind >= Float }

// Mask has a one for each bit of a whole value, up to 64.
func (t Type) Mask() uint64 { return 1<<t.Width() - 1 }

// Extend takes an element from the low bits, and widens it with zeros or with its sign.
func (t Type) Extend(value uint64) uint64 {
	unused := 64 - min(t.Bits, 64)
	if t.Kind == Signed {
		return uint64(int64(value<<unused) >> unused)
	}
	return value << unused >> unused
}
