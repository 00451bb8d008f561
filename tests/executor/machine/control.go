package machine

import (
	"slices"

	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

func (d *decoder) control(opcode string) op {
	d.modifiers.Flag("uni")
	switch opcode {
	case "bra":
		target := d.label(d.operands(1)[0].Name)
		return func(t *thread) { t.pc = target }
	case "brx":
		d.require("idx")
		operands := d.operands(2)
		index, targets := d.source(operands[0], word()), d.branchTargets(operands[1].Name)
		return func(t *thread) {
			if t.r[index] >= uint64(len(targets)) {
				panic(fault("branch to target %d of %d", t.r[index], len(targets)))
			}
			t.pc = targets[t.r[index]]
		}
	case "trap", "brkpt":
		return func(*thread) { panic(&FaultError{Message: "trap", Status: LaunchFailure}) }
	}
	if opcode == "exit" || d.routine.IsKernel {
		return (*thread).exit
	}
	return (*thread).finishCall
}

func (d *decoder) sleep() op {
	d.takeType()
	d.operands(1)
	return (*thread).poll
}

func (d *decoder) stackOp(opcode string) op {
	t, operands := d.takeType(), d.someOperands(1, 3)
	r := d.register(operands[0]).slot
	switch opcode {
	case "stacksave":
		return func(t *thread) { t.r[r] = localStart + uint64(len(t.stack)) }
	case "stackrestore":
		return func(t *thread) {
			top := t.r[r] - localStart
			if top < t.base+uint64(len(t.function.memory)) || top > uint64(len(t.stack)) {
				panic(fault("%#x was not saved in this frame", t.r[r]))
			}
			t.stack, t.allocas = t.stack[:top], slices.DeleteFunc(t.allocas, func(e Extent) bool { return e.Start >= t.r[r] })
		}
	}
	size, align := d.source(d.someOperands(2, 3)[1], t), uint64(8)
	if len(operands) == 3 {
		align = max(align, operands[2].Bits)
	}
	return func(t *thread) { t.r[r] = t.alloca(t.r[size], align) }
}

// holder is where a frame keeps an argument or a result: in its memory, or if size is 0, in a register.
type holder struct {
	register
	offset, size uint64
	align        int // of a structure, which decides the registers that a GPU passes it in
}

func (d *decoder) holder(o ptx.Operand) holder {
	if o.Shape != ptx.Name {
		return holder{register: register{slot: d.constant(o.Bits)}}
	}
	if b := d.lookUp(o.Name); b != nil && b.space() == ptx.Param && !b.isKernelParam {
		return holder{offset: b.offset, size: max(uint64(b.variable.Size()), 1), align: b.variable.Align}
	}
	return holder{register: d.register(o)}
}

func (t *thread) read(f *frame, h holder) uint64 {
	if h.size == 0 {
		return f.r[h.slot]
	}
	return memory.Load(t.stack[f.base+h.offset:][:min(h.size, 8)])
}

func (t *thread) write(f *frame, h holder, value uint64) {
	if h.size == 0 {
		f.r[h.slot] = value & h.mask
	} else {
		memory.Store(t.stack[f.base+h.offset:][:h.size], value)
	}
}

func (t *thread) pass(to *frame, into []holder, from *frame, out []holder) {
	for i, h := range into {
		switch {
		case h.size == 0 || out[i].size == 0:
			t.write(to, h, t.read(from, out[i]))
		case to == &t.frame && h.size > 8 && h.align != out[i].align: // a result starts at the first register, however it is aligned
			panic(fault("a parameter that is aligned to %d bytes is passed as one aligned to %d", h.align, out[i].align))
		default:
			copy(t.stack[to.base+h.offset:][:h.size], t.stack[from.base+out[i].offset:][:out[i].size])
		}
	}
}

// call is a call site. It remembers whom it called last.
type call struct {
	arguments, results []holder
	address            uint64
	callee             *function
	builtin            builtin
}

func (d *decoder) call() op {
	d.modifiers.Flag("uni")
	c, operands := &call{}, d.someOperands(1, 4)
	holders := func(list ptx.Operand) (all []holder) {
		for _, o := range list.Elements {
			all = append(all, d.holder(o))
		}
		return all
	}
	if operands[0].Shape == ptx.List && len(operands) > 1 {
		c.results, operands = holders(operands[0]), operands[1:]
	}
	if len(operands) > 1 {
		c.arguments = holders(operands[1])
	}
	target := d.source(operands[0], pointer())
	return func(t *thread) {
		if t.r[target] != c.address || c.address == 0 {
			c.resolve(t, t.r[target])
		}
		if c.builtin != nil {
			c.runBuiltin(t)
			return
		}
		t.call = c
		t.callers = append(t.callers, t.frame)
		t.enter(c.callee)
		t.pass(&t.frame, c.callee.params, &t.callers[len(t.callers)-1], c.arguments)
	}
}

func (m *Machine) routineAt(address uint64) *routine {
	index := (address - codeStart) / codeStride
	if address%codeStride != 0 || index >= uint64(len(m.functions)) {
		panic(fault("%#x is the address of no function", address))
	}
	return m.functions[index]
}

func (c *call) resolve(t *thread, address uint64) {
	r := t.grid.machine.routineAt(address)
	c.address, c.callee, c.builtin = 0, nil, findBuiltin(r.Name)
	switch {
	case r.IsDefined && (r.IsKernel || len(r.Params) != len(c.arguments) || len(r.Results) < len(c.results)):
		panic(fault("the call does not match the declaration of %s", r.Name))
	case r.IsDefined:
		c.callee, c.builtin = t.grid.kernel.function(r), nil
	case c.builtin == nil:
		panic(unsupported("the device function %s", r.Name))
	}
	c.address = address
}

func (t *thread) finishCall() {
	caller := &t.callers[len(t.callers)-1]
	t.pass(caller, caller.call.results, &t.frame, t.function.results)
	t.leave()
}
