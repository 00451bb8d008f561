package machine

import (
	"strconv"
	"strings"

	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// scope is the names between a pair of braces.
type scope struct {
	outer   *scope
	names   map[string]*binding
	ranges  map[string]*ptx.Variable // by what their registers' names start with
	labels  map[string]int
	targets map[string][]string
}

// binding is a variable, or a function, as the code of a function sees it.
type binding struct {
	symbol
	slot          slot   // of a register, or of the address of anything else; zero until it is needed
	offset        uint64 // in the frame, or among a kernel's arguments
	isKernelParam bool
}

func (b *binding) space() ptx.Space {
	if b.variable == nil {
		return ptx.Generic
	}
	return b.variable.Space
}

func put[V any](table *map[string]V, name string, value V) {
	if *table == nil {
		*table = map[string]V{}
	}
	(*table)[name] = value
}

func (d *decoder) declareSignature() {
	for i, v := range d.routine.Params {
		if d.routine.IsKernel {
			put(&d.scope.names, v.Name, &binding{symbol: symbol{variable: v}, offset: d.kernel.Params[i].Start, isKernelParam: true})
			continue
		}
		d.declare(v)
		d.params = append(d.params, d.holder(ptx.Operand{Name: v.Name}))
	}
	for _, v := range d.routine.Results {
		d.declare(v)
		d.results = append(d.results, d.holder(ptx.Operand{Name: v.Name}))
	}
}

// declareBody lists the instructions, which end with a return, and gives the scope of each.
func (d *decoder) declareBody() (scopes []*scope) {
	for _, statement := range d.routine.Body {
		switch s := statement.(type) {
		case *ptx.Instruction:
			d.listing, scopes = append(d.listing, s), append(scopes, d.scope)
		case *ptx.Variable:
			d.declare(s)
		case ptx.Label:
			put(&d.scope.labels, string(s), len(d.listing))
		case ptx.Targets:
			put(&d.scope.targets, s.Name, s.Labels)
		case ptx.Brace:
			if s.Opens {
				d.scope = &scope{outer: d.scope}
			} else {
				d.scope = d.scope.outer
			}
		}
	}
	d.listing = append(d.listing, &ptx.Instruction{Opcode: "ret", Text: "}"})
	return append(scopes, d.scope)
}

func (d *decoder) declare(v *ptx.Variable) {
	b := &binding{symbol: symbol{variable: v}}
	switch v.Space {
	case ptx.Register:
		if v.Range > 0 {
			put(&d.scope.ranges, v.Name, v)
			return
		}
	case ptx.Local, ptx.Param:
		align := max(uint64(v.Align), 8)
		b.offset, d.align = memory.Place(d.frameSize, align), max(d.align, 2*align)
		if d.frameSize = b.offset + uint64(v.Size()); v.Space == ptx.Local {
			d.frameSize += frameGap
		}
		if d.frameSize > 8*maxStack {
			panic(unsupported("the memory for the frame of %s", d.routine.Name))
		}
	case ptx.Global, ptx.Constant:
		b.symbol = d.routine.module.static(v)
	}
	put(&d.scope.names, v.Name, b)
}

// lookUp gives what a name stands for, or nil.
func (d *decoder) lookUp(name string) *binding {
	prefix := strings.TrimRight(name, "0123456789")
	number, _ := strconv.Atoi(name[len(prefix):])
	for s := d.scope; ; s = s.outer {
		if b := s.names[name]; b != nil {
			return b
		}
		found := symbol{variable: s.ranges[prefix]}
		known := found.variable != nil && prefix != name && number < found.variable.Range
		if !known && s.outer == nil {
			if found, known = d.routine.module.lookUp(name); !known {
				return nil
			}
		}
		if known {
			put(&s.names, name, &binding{symbol: found})
			return s.names[name]
		}
	}
}

func (d *decoder) label(name string) int {
	for s := d.scope; s != nil; s = s.outer {
		if pc, found := s.labels[name]; found {
			return pc
		}
	}
	panic(fault("there is no label %s", name))
}

func (d *decoder) branchTargets(name string) (pcs []int) {
	for s := d.scope; s != nil && pcs == nil; s = s.outer {
		for _, label := range s.targets[name] {
			pcs = append(pcs, d.label(label))
		}
	}
	return pcs
}
