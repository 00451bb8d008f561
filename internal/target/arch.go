// Package target names the machines that warpcc compiles for: host triples and GPU architectures.
package target

import (
	"fmt"
	"strconv"
	"strings"
)

// Variant is the suffix of an architecture's name.
type Variant string

// The variants, from the most portable to the least.
const (
	Portable Variant = ""  // runs on every later GPU
	Family   Variant = "f" // runs on later GPUs of the same major version
	Specific Variant = "a" // runs on this GPU alone
)

// Arch is an NVIDIA GPU architecture, real or virtual.
type Arch struct {
	Number  int // 90 for sm_90
	Variant Variant
}

// String gives the part that the real and the virtual name share, such as "90a".
func (a Arch) String() string { return strconv.Itoa(a.Number) + string(a.Variant) }

// Real gives the name of the machine code, such as "sm_90a".
func (a Arch) Real() string { return realPrefix + a.String() }

// Virtual gives the name of the PTX, such as "compute_90a".
func (a Arch) Virtual() string { return virtualPrefix + a.String() }

// Base gives the architecture without its suffix.
func (a Arch) Base() Arch { return Arch{Number: a.Number} }

// The prefixes of an architecture's name.
const (
	realPrefix    = "sm_"
	virtualPrefix = "compute_"
	ltoPrefix     = "lto_"
)

// ParseArch reads a name such as sm_90a, compute_100f or lto_80. It does not ask whether such a GPU exists.
func ParseArch(name string) (Arch, error) {
	for _, prefix := range []string{realPrefix, virtualPrefix, ltoPrefix} {
		rest, found := strings.CutPrefix(name, prefix)
		if !found {
			continue
		}
		digits := strings.TrimRight(rest, string(Family+Specific))
		number, err := strconv.Atoi(digits)
		arch := Arch{Number: number, Variant: Variant(rest[len(digits):])}
		if err == nil && number >= 10 && len(arch.Variant) <= 1 && arch.String() == rest {
			return arch, nil
		}
	}
	return Arch{}, fmt.Errorf("unsupported GPU architecture %q: names look like sm_90, compute_90 or sm_90a", name)
}

func (a Arch) major() int { return a.Number / 10 }

// AssemblesFor reports whether ptxas can turn PTX for a into machine code for gpu.
func (a Arch) AssemblesFor(gpu Arch) bool {
	switch a.Variant {
	case Specific:
		return gpu == a
	case Family:
		return gpu.major() == a.major() && gpu.Number >= a.Number
	default:
		return gpu.Number >= a.Number
	}
}

// Code is one device pass and what is made of its PTX.
type Code struct {
	Virtual  Arch
	Cubins   []Arch
	EmbedPTX bool
	Implied  bool // only the portable PTX that -arch adds beside an a or f architecture
}

// Generation is the same for the GPUs to which the toolkit's headers offer the same functions.
func (a Arch) Generation() int {
	const blackwell = 10 // which has several leading numbers
	return min(a.major(), blackwell)
}
