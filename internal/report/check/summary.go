// Package check tells where the host and a GPU disagree about the things that they share.
// It compares the summaries that plugin/summary/agreement.cpp writes during each pass.
package check

import (
	"encoding/json"
	"fmt"
	"os"

	"warpcc/internal/report/diag"
)

// Summary is what one pass generated. Places in system headers are left out.
type Summary struct {
	Kernels    []Kernel
	Variables  []Variable
	References []Reference
	Types      []Type
}

// Kernel is a kernel that the source defines.
type Kernel struct {
	Symbol     string // on the GPU
	Place      diag.Place
	Parameters []Member
	Launched   bool // or named in any other way by host code
	Launch     diag.Place
}

// Variable is a __device__, __constant__ or __managed__ variable.
type Variable struct {
	Symbol string
	Place  diag.Place
	Type   TypeID
}

// Reference is a function or variable that relocatable device code expects from another file.
type Reference struct {
	Symbol   string
	Variable bool
	Uses     []Use // from the one that names it, up to a kernel
}

// Use is a place where a function or an initializer names something.
type Use struct {
	By     string // a symbol
	Kernel bool
	Place  diag.Place
}

// TypeID is an index into a summary's types.
type TypeID int

// Kind is the class of a type.
type Kind string

// The kinds that are treated differently. Vectors and pointers to members are just bytes.
const (
	Opaque  Kind = "opaque" // incomplete, or a function
	Integer Kind = "integer"
	Float   Kind = "float"
	Pointer Kind = "pointer"
	Array   Kind = "array"
	Record  Kind = "record"
	Lambda  Kind = "lambda"
)

// Type is a type's layout.
type Type struct {
	Name      string
	Kind      Kind
	Size      int64 // in bytes
	Precision int   // of a float, in bits
	Element   TypeID
	Place     diag.Place
	Members   []Member // those of bases and anonymous structs too
}

// Member is a record's member, a lambda's capture or a kernel's parameter.
type Member struct {
	Name          string
	Place         diag.Place
	Type          TypeID
	Offset, Width int64 // in bits; only a bit-field has a width
}

// Read loads a pass's summary.
func Read(path string) (summary Summary, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return summary, err
	}
	if err := json.Unmarshal(text, &summary); err != nil {
		return summary, fmt.Errorf("cannot read %s: %w", path, err)
	}
	return summary, nil
}

// References lists once what any GPU's code expects from other files.
func References(devices []Device, speller diag.Speller) (references []Reference) {
	listed := map[string]bool{}
	for _, device := range devices {
		for _, reference := range device.References {
			if listed[reference.Symbol] {
				continue
			}
			for i, use := range reference.Uses {
				reference.Uses[i].Place = speller.Spell(use.Place)
			}
			references, listed[reference.Symbol] = append(references, reference), true
		}
	}
	return references
}
