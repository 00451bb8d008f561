package machine

import (
	"math/bits"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// warpOp decodes an instruction of the shape "d|p, sources, membermask".
func (d *decoder) warpOp(form string, apply func(*warp, uint32), sources ...ptx.Type) op {
	operands := d.operands(len(sources) + 2)
	result, flag := d.destinations(operands[0])
	var from [3]slot
	for i, t := range sources {
		from[i] = d.source(operands[1+i], t)
	}
	mask := d.source(operands[len(operands)-1], word())
	return func(t *thread) {
		t.await(request{form, apply, uint32(t.r[mask]), t.r[from[0]], t.r[from[1]], t.r[from[2]], result.slot, flag.slot})
	}
}

func (t *thread) await(r request) {
	if r.members&t.laneBit() == 0 {
		panic(fault("the mask %#x leaves out the thread's own lane", r.members))
	}
	t.request, t.state = r, atWarpOp
}

func (t *thread) answer(result uint64, flag bool) {
	t.r[t.request.d], t.r[t.request.p] = result, alu.Bit(flag)
}

func (w *warp) answer(members uint32, result uint64, flag bool) {
	for t := range w.lanes(members) {
		t.answer(result, flag)
	}
}

func (d *decoder) warpInstruction(opcode string) op {
	d.require("sync")
	switch opcode {
	case "shfl":
		mode := d.require("up", "down", "bfly", "idx")
		return d.warpOp(mode, shuffle(mode), d.takeType(), word(), word())
	case "vote":
		mode := d.require("all", "any", "uni", "ballot")
		d.takeType()
		return d.warpOp(mode, vote(mode), predicate())
	case "match":
		if d.require("all", "any") == "all" {
			return d.warpOp("match.all", matchAll, d.takeType())
		}
		return d.warpOp("match.any", matchAny, d.takeType())
	case "redux":
		operator := d.require("add", "min", "max", "and", "or", "xor")
		combine := alu.Find(operator, &d.modifiers)
		if combine.Compute == nil {
			panic(d.unknown())
		}
		return d.warpOp(operator, reduce(combine.Compute), combine.Sources[0])
	}
	return d.warpOp(opcode, elect)
}

func shuffle(mode string) func(*warp, uint32) {
	return func(w *warp, members uint32) {
		for t := range w.lanes(members) {
			lane, inRange := shuffleSource(mode, int(t.lane()), int(t.request.b&31), int(t.request.c))
			switch {
			case !inRange:
				t.answer(t.request.a, false)
			case members>>lane&1 != 0:
				t.answer(w.threads[lane].request.a, true)
			default:
				t.answer(memory.Junk(t.index)>>32, true)
			}
		}
	}
}

func shuffleSource(mode string, lane, b, c int) (source int, inRange bool) {
	segment := c >> 8 & 31
	bound := lane&segment | c&31&^segment
	switch mode {
	case "up":
		return lane - b, lane-b >= bound
	case "down":
		source = lane + b
	case "bfly":
		source = lane ^ b
	default:
		source = lane&segment | b&^segment
	}
	return source, source <= bound
}

func vote(mode string) func(*warp, uint32) {
	return func(w *warp, members uint32) {
		ayes := w.where(members, func(t *thread) bool { return t.request.a != 0 })
		result := uint64(ayes)
		switch mode {
		case "all":
			result = alu.Bit(ayes == members)
		case "any":
			result = alu.Bit(ayes != 0)
		case "uni":
			result = alu.Bit(ayes == 0 || ayes == members)
		}
		w.answer(members, result, false)
	}
}

func (w *warp) likeFirst(members uint32) uint32 {
	value := w.first(members).request.a
	return w.where(members, func(t *thread) bool { return t.request.a == value })
}

func matchAll(w *warp, members uint32) {
	same := w.likeFirst(members) == members
	w.answer(members, uint64(members)*alu.Bit(same), same)
}

func matchAny(w *warp, members uint32) {
	for members != 0 {
		alike := w.likeFirst(members)
		w.answer(alike, uint64(alike), false)
		members &^= alike
	}
}

func reduce(combine alu.Func) func(*warp, uint32) {
	return func(w *warp, members uint32) {
		total := w.first(members).request.a
		for t := range w.lanes(members & (members - 1)) {
			total = uint64(uint32(combine(total, t.request.a, 0, 0)))
		}
		w.answer(members, total, false)
	}
}

func elect(w *warp, members uint32) {
	leader := uint64(bits.TrailingZeros32(members))
	for t := range w.lanes(members) {
		t.answer(leader, t.lane() == leader)
	}
}

func (d *decoder) activeMask() op {
	d.takeType()
	result := d.destination(d.operands(1)[0])
	return func(t *thread) { t.request.d, t.state = result.slot, atActiveMask }
}

func (d *decoder) syncWarp() op {
	d.require("sync")
	mask := d.source(d.operands(1)[0], word())
	return func(t *thread) {
		t.await(request{form: "sync", apply: func(*warp, uint32) {}, members: uint32(t.r[mask])})
	}
}
