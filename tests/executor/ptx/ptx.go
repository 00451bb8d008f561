// Package ptx parses PTX into a tree. It checks syntax alone; ptxas has checked the rest.
package ptx

import (
	"slices"
	"strings"
)

// Module is one file of PTX.
type Module struct {
	Variables []*Variable
	Functions []*Function
	Aliases   map[string]string // to the functions that they stand for
}

// Space is a state space, as PTX spells it.
type Space string

// The state spaces.
const (
	Generic  Space = ""
	Register Space = "reg"
	Global   Space = "global"
	Constant Space = "const"
	Shared   Space = "shared"
	Local    Space = "local"
	Param    Space = "param"
)

// Linkage says which modules see a name.
type Linkage string

// The linkages.
const (
	Private Linkage = ""
	Extern  Linkage = "extern"
	Visible Linkage = "visible"
	Weak    Linkage = "weak"
	Common  Linkage = "common"
)

// Variable is a declaration in any state space.
type Variable struct {
	Name    string
	Space   Space
	Linkage Linkage
	Type    Type
	Count   int // of elements; 0 for an array of unknown length
	Align   int
	Range   int // 4 for %r<4>, which declares %r0 to %r3
	Managed bool
	Initial []Operand // one for each of the first elements
}

// Size is the variable's size in bytes.
func (v *Variable) Size() int { return v.Count * v.Type.Bytes() }

// Function is a kernel or a device function.
type Function struct {
	Name            string
	Linkage         Linkage
	IsKernel        bool
	IsDefined       bool
	Results, Params []*Variable
	Directives      map[string][]int // such as "maxntid"
	Body            []Statement
}

// Statement is an *Instruction, a *Variable, a Label, a Targets or a Brace.
type Statement interface{ statement() }

// Label names the instruction that follows it.
type Label string

// Targets is a named list of labels, for an indexed branch.
type Targets struct {
	Name   string
	Labels []string
}

// Brace opens or closes a scope.
type Brace struct{ Opens bool }

// Instruction is an operation with its operands.
type Instruction struct {
	Guard     *Operand
	Opcode    string
	Modifiers Modifiers
	Operands  []Operand
	Line      int
	Text      string // as it was written
	UsedBytes uint64 // if set, a bit for each byte that a load needs; the others may lie outside the object
}

func (*Instruction) statement() {}
func (*Variable) statement()    {}
func (Label) statement()        {}
func (Targets) statement()      {}
func (Brace) statement()        {}

// Form is the opcode with its modifiers: "add.sat.s32".
func (i *Instruction) Form() string {
	return strings.Join(append([]string{i.Opcode}, i.Modifiers...), ".")
}

// Shape is the kind of an operand.
type Shape uint8

// The shapes.
const (
	Name    Shape = iota // a register, variable, function or label, plus Bits
	Integer              // Bits
	Single               // the Bits of a float32
	Double               // the Bits of a float64
	Address              // [Elements]
	Vector               // {Elements}
	List                 // (Elements), in a call
	Pair                 // Elements[0]|Elements[1]
)

// Operand is what an instruction takes, or one value of an initializer.
type Operand struct {
	Shape    Shape
	Negated  bool  // !%p
	Generic  bool  // generic(name)
	Byte     uint8 // 2 for 0xff00(name), which is its second byte; otherwise 0
	Name     string
	Bits     uint64
	Elements []Operand
}

// Modifiers are the words after an opcode, without their dots. Whoever decodes an instruction takes
// those that it understands, so that none is ignored by accident.
type Modifiers []string

// Take removes and returns the first modifier that is one of the choices, or returns "".
func (m *Modifiers) Take(choices ...string) string {
	return m.TakeFunc(func(word string) bool { return slices.Contains(choices, word) })
}

// TakeFunc removes and returns the first modifier that fits, or returns "".
func (m *Modifiers) TakeFunc(fits func(string) bool) string {
	i := slices.IndexFunc(*m, fits)
	if i < 0 {
		return ""
	}
	word := (*m)[i]
	*m = slices.Concat((*m)[:i], (*m)[i+1:])
	return word
}

// Flag removes a modifier, and reports whether it was there.
func (m *Modifiers) Flag(word string) bool { return m.Take(word) != "" }

// Type removes and returns the first type. Its Bits are 0 if there is none.
func (m *Modifiers) Type() Type {
	return TypeNamed(m.TakeFunc(func(word string) bool { return TypeNamed(word).Bits != 0 }))
}
