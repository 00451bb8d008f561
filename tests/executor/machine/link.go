package machine

import (
	"math"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/float"
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// Program is modules that are linked together and have their variables in memory.
type Program struct {
	machine  *Machine
	modules  []*module
	exported map[string]symbol
}

// module gives the names of one file their meaning.
type module struct {
	program *Program
	private map[string]symbol
	statics map[*ptx.Variable]symbol // declared in functions
}

// symbol is a variable or a function.
type symbol struct {
	linkage  ptx.Linkage
	variable *ptx.Variable
	region   *memory.Region // of a global or constant variable
	routine  *routine
}

// routine is a function before it is decoded.
type routine struct {
	*ptx.Function
	module  *module
	address uint64
	kernel  *Kernel
}

// Link joins modules as nvlink does. A name that none defines is an error only to code that uses it.
func (m *Machine) Link(sources ...*ptx.Module) (*Program, error) {
	p := &Program{machine: m, exported: map[string]symbol{}}
	return p, attempt(func() {
		for _, source := range sources {
			p.add(source)
		}
		for i, source := range sources {
			for _, v := range source.Variables {
				if s, _ := p.modules[i].lookUp(v.Name); s.variable == v && s.region != nil {
					p.modules[i].initialise(s)
				}
			}
		}
	})
}

func (p *Program) add(source *ptx.Module) {
	m := &module{program: p, private: map[string]symbol{}, statics: map[*ptx.Variable]symbol{}}
	p.modules = append(p.modules, m)
	for _, v := range source.Variables {
		if v.Linkage != ptx.Extern || v.Space == ptx.Shared && v.Count == 0 {
			m.define(v.Name, p.machine.place(v))
		}
	}
	for _, f := range source.Functions {
		if f.IsDefined {
			r := &routine{Function: f, module: m, address: codeStart + codeStride*uint64(len(p.machine.functions))}
			p.machine.functions = append(p.machine.functions, r)
			m.define(f.Name, symbol{linkage: f.Linkage, routine: r})
		}
	}
	for _, f := range source.Functions {
		if target, isAlias := source.Aliases[f.Name]; isAlias {
			s, _ := m.lookUp(target)
			m.define(f.Name, symbol{linkage: f.Linkage, routine: s.routine})
		}
	}
}

func (m *module) define(name string, s symbol) {
	if s.linkage == ptx.Private || s.linkage == ptx.Extern {
		m.private[name] = s
	} else if earlier, taken := m.program.exported[name]; !taken || s.linkage == ptx.Visible && earlier.linkage != ptx.Visible {
		m.program.exported[name] = s
	}
}

func (m *module) lookUp(name string) (symbol, bool) {
	s, found := m.private[name]
	if !found {
		s, found = m.program.exported[name]
	}
	return s, found
}

// place gives a variable its memory, unless it is shared.
func (m *Machine) place(v *ptx.Variable) symbol {
	s, arena := symbol{linkage: v.Linkage, variable: v}, m.Device
	switch {
	case v.Space == ptx.Shared:
		return s
	case v.Space == ptx.Constant:
		arena = m.constants
	case v.Space != ptx.Global:
		panic(unsupported(".%s variables outside of functions", v.Space))
	case v.Managed:
		arena = m.Mapped
	}
	if s.region = arena.Allocate(v.Name, uint64(v.Size()), uint64(v.Align)); s.region == nil {
		panic(unsupported("the memory for %s", v.Name))
	}
	return s
}

// static gives a global or constant variable that a function declares.
func (m *module) static(v *ptx.Variable) symbol {
	if _, placed := m.statics[v]; !placed {
		m.statics[v] = m.program.machine.place(v)
		m.initialise(m.statics[v])
	}
	return m.statics[v]
}

// address is where a symbol lies in its own state space.
func (s symbol) address() uint64 {
	switch {
	case s.routine != nil:
		return s.routine.address
	case s.variable.Space == ptx.Constant:
		return s.region.Start - constantWindow
	}
	return s.region.Start
}

func (m *module) initialise(s symbol) {
	t := s.variable.Type
	for i, initial := range s.variable.Initial {
		memory.Store(s.region.Data[i*t.Bytes():][:t.Bytes()], m.initialValue(initial, t))
	}
}

func (m *module) initialValue(initial ptx.Operand, t ptx.Type) uint64 {
	var value uint64
	if initial.Shape != ptx.Name {
		value = literal(initial, t)
	} else if s, _ := m.lookUp(initial.Name); s.region != nil && initial.Generic {
		value = s.region.Start + initial.Bits
	} else if s.region != nil || s.routine != nil {
		value = s.address() + initial.Bits
	} else {
		value = m.program.machine.external(initial.Name).address
	}
	if initial.Byte != 0 {
		value >>= 8 * (initial.Byte - 1)
	}
	return value
}

// external gives an address to a function that no module defines, which may be built in.
func (m *Machine) external(name string) *routine {
	for _, r := range m.functions {
		if !r.IsDefined && r.Name == name {
			return r
		}
	}
	r := &routine{Function: &ptx.Function{Name: name}, address: codeStart + codeStride*uint64(len(m.functions))}
	m.functions = append(m.functions, r)
	return r
}

// literal converts a constant to the type that it is used as.
func literal(o ptx.Operand, t ptx.Type) uint64 {
	switch isSingle := t.Bits == 32 && !t.Packed; {
	case o.Shape == ptx.Integer && t.Kind == ptx.Predicate:
		return alu.Bit(o.Bits != 0)
	case o.Shape == ptx.Integer && !t.IsFloat(), o.Shape == ptx.Single && isSingle, o.Shape == ptx.Double && t.Bits == 64:
		return o.Bits & t.Mask()
	case o.Shape == ptx.Single && t.Bits == 64:
		return math.Float64bits(float.Single.Value(o.Bits))
	case o.Shape == ptx.Double && isSingle:
		return float.Single.Round(math.Float64frombits(o.Bits), float.Nearest)
	}
	panic(unsupported("this kind of constant"))
}

// find looks a name up for the host, which sees private ones too.
func (p *Program) find(name string) symbol {
	if s, found := p.exported[name]; found {
		return s
	}
	for _, m := range p.modules {
		if s, found := m.private[name]; found {
			return s
		}
	}
	return symbol{}
}

// Variable gives a global or constant variable, or nil.
func (p *Program) Variable(name string) *memory.Region { return p.find(name).region }

// Kernel gives a kernel, or nil.
func (p *Program) Kernel(name string) *Kernel {
	if r := p.find(name).routine; r != nil && r.IsKernel {
		return r.asKernel()
	}
	return nil
}
