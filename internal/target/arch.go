// Package target names the machines that warpcc compiles for: host triples and GPU architectures.
package target

import "strconv"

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
func (a Arch) Real() string { return "sm_" + a.String() }

// Virtual gives the name of the PTX, such as "compute_90a".
func (a Arch) Virtual() string { return "compute_" + a.String() }

// Base gives the architecture without its suffix.
func (a Arch) Base() Arch { return Arch{Number: a.Number} }

// Code is one device pass and what is made of its PTX.
type Code struct {
	Virtual  Arch
	Cubins   []Arch
	EmbedPTX bool
}
