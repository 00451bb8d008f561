package machine

import (
	"fmt"
	"slices"

	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// anyShared is .shared::cluster, the shared memory of all blocks in a cluster.
const anyShared ptx.Space = "shared::cluster"

type use uint8

const (
	reading use = iota
	writing
	updating // atomically
)

func (u use) String() string { return [...]string{"read", "write", "atomic update"}[u] }

// access is an instruction's address operand. It remembers where it last pointed.
type access struct {
	base         slot
	offset, mask uint64
	size, align  uint64
	use          use
	find         func(a *access, t *thread, address uint64) []byte
	region       *memory.Region
	shared       int
}

func newAccess(space ptx.Space, size uint64, u use) *access {
	a := &access{size: size, align: size, use: u, mask: ^uint64(0), region: &memory.Region{}}
	switch space {
	case ptx.Global:
		a.find = (*access).global
	case ptx.Constant:
		a.find = func(a *access, t *thread, address uint64) []byte { return a.global(t, constantWindow+address) }
	case ptx.Local:
		a.find = (*access).local
	case ptx.Param:
		a.find = (*access).param
	case ptx.Shared:
		a.find = (*access).ownShared
	case anyShared:
		a.find = (*access).anyShared
	default:
		a.find = (*access).generic
	}
	return a
}

func (d *decoder) access(o ptx.Operand, space ptx.Space, size int, u use) *access {
	if o.Shape != ptx.Address || len(o.Elements) != 1 {
		panic(unsupported("the operands of %s", d.instruction.Form()))
	}
	a, inner := newAccess(space, uint64(size), u), o.Elements[0]
	if a.offset = inner.Bits; inner.Shape == ptx.Name {
		var named ptx.Space
		if a.base, named = d.value(inner.Name); named == ptx.Register {
			a.mask = d.register(inner).mask
		} else if space == ptx.Generic {
			a.offset += window(named)
		}
	}
	if space != ptx.Generic && space != ptx.Global {
		a.mask = windowSize - 1
	}
	return a
}

// window is where a space's addresses start among generic ones.
func window(space ptx.Space) uint64 {
	switch space {
	case ptx.Local:
		return localWindow
	case ptx.Shared, anyShared:
		return sharedWindow
	case ptx.Constant:
		return constantWindow
	case ptx.Param:
		return paramWindow
	}
	return 0
}

func (a *access) address(t *thread) uint64 { return (t.r[a.base] + a.offset) & a.mask }

func (a *access) bytes(t *thread) []byte { return a.at(t, a.address(t)) }

func (a *access) at(t *thread, address uint64) []byte {
	if address&(a.align-1) != 0 {
		panic(fault("misaligned %v of %d bytes at %#x", a.use, a.size, address))
	}
	return a.find(a, t, address)
}

func (a *access) outOfBounds(address uint64, near ...Extent) *FaultError {
	where := fmt.Sprintf("%#x", address)
	distance := func(e Extent) int64 { return max(int64(e.Start-address), int64(address-e.Start-e.Size)) }
	if len(near) > 0 {
		closest := slices.MinFunc(near, func(x, y Extent) int { return int(distance(x) - distance(y)) })
		if closest.Name != "" && distance(closest) < 1<<20 {
			where = memory.Describe(address, closest.Name, closest.Start, closest.Size)
		}
	}
	return fault("out-of-bounds %v of %d bytes at %s", a.use, a.size, where)
}

func (a *access) generic(t *thread, address uint64) []byte {
	switch offset := address % windowSize; address - offset {
	case localWindow:
		return a.local(t, offset)
	case sharedWindow:
		return a.anyShared(t, offset)
	case paramWindow:
		return a.param(t, offset)
	}
	return a.global(t, address)
}

func (a *access) global(t *thread, address uint64) []byte {
	if data := a.region.Bytes(address, a.size); data != nil {
		return data
	}
	m := t.grid.machine
	region := m.Nearest(address)
	data := region.Bytes(address, a.size)
	switch {
	case data == nil:
		panic(a.outOfBounds(address, Extent{region.Name, region.Start, uint64(len(region.Data))}))
	case a.use != reading && m.constants.Covers(address):
		panic(fault("%v of the constant %s", a.use, region.Name))
	}
	a.region = region
	return data
}

func (a *access) local(t *thread, address uint64) []byte {
	if a.use == updating {
		panic(fault("atomic update of local memory"))
	}
	offset, owner := address-localStart, &t.frame
	for depth := len(t.callers) - 1; depth >= 0 && offset < owner.base; depth-- {
		owner = &t.callers[depth]
	}
	for i := range owner.function.extents {
		if owner.function.extents[i].holds(offset-owner.base, a.size) {
			return t.stack[offset:][:a.size]
		}
	}
	if slices.ContainsFunc(t.allocas, func(e Extent) bool { return e.holds(address, a.size) }) {
		return t.stack[offset:][:a.size]
	}
	near := slices.Clone(t.allocas)
	for _, e := range owner.function.extents {
		near = append(near, Extent{e.Name, localStart + owner.base + e.Start, e.Size})
	}
	panic(a.outOfBounds(address, near...))
}

// param is for an address in a register. That of a device function's parameter is a local one.
func (a *access) param(t *thread, address uint64) []byte {
	if address >= localStart {
		return a.local(t, address)
	}
	if a.use != reading {
		panic(fault("%v of a kernel's parameter", a.use))
	}
	offset, params := address-paramStart, t.grid.kernel.Params
	for i := range params {
		if params[i].holds(offset, a.size) {
			return t.grid.arguments[offset:][:a.size]
		}
	}
	panic(a.outOfBounds(offset, params...))
}

func (a *access) ownShared(t *thread, address uint64) []byte {
	if address>>rankShift != t.block.rank {
		panic(a.outOfBounds(address))
	}
	return a.anyShared(t, address)
}

func (a *access) anyShared(t *thread, address uint64) []byte {
	rank, blocks := address>>rankShift, t.block.cluster.blocks
	if rank >= uint64(len(blocks)) {
		panic(a.outOfBounds(address))
	}
	if blocks[rank].liveWarps == 0 {
		panic(fault("%v of the shared memory of block %v, which has ended", a.use, blocks[rank].id))
	}
	address &= 1<<rankShift - 1
	extents := t.grid.kernel.shared
	if !extents[a.shared].holds(address, a.size) {
		a.shared = max(slices.IndexFunc(extents, func(e Extent) bool { return e.holds(address, a.size) }), 0)
	}
	variable := memory.Region{Start: extents[a.shared].Start, Data: blocks[rank].sharedData(a.shared)}
	data := variable.Bytes(address, a.size)
	if data == nil {
		near := slices.Clone(extents)
		near[0].Size = t.grid.DynamicShared
		panic(a.outOfBounds(address, near...))
	}
	return data
}
