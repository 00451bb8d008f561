package machine

import (
	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// mbarrier is a barrier in shared memory. Its bits there are opaque to programs.
type mbarrier struct{ parity, expected, pending, bytes uint64 }

const (
	countBits = 21
	countMask = 1<<countBits - 1
)

func readMbarrier(bits uint64) mbarrier {
	return mbarrier{bits >> 63, bits & countMask, bits >> countBits & countMask, bits >> (2 * countBits) & countMask}
}

func (b mbarrier) bits() uint64 {
	return b.parity<<63 | b.expected&countMask | b.pending&countMask<<countBits | b.bytes&countMask<<(2*countBits)
}

// changeMbarrier adds to a barrier's counts, ends its phase if nothing is pending, and gives its old bits.
func changeMbarrier(cell []byte, by mbarrier) uint64 {
	old := memory.Load(cell)
	b := readMbarrier(old)
	b.expected, b.pending, b.bytes = b.expected+by.expected, b.pending+by.pending, b.bytes+by.bytes
	if b.pending > countMask {
		panic(fault("more arrivals at an mbarrier than it expects"))
	}
	if b.pending == 0 && b.bytes&countMask == 0 {
		b.parity, b.pending = b.parity^1, b.expected
	}
	memory.Store(cell, b.bits())
	return old
}

func (d *decoder) mbarrier() op {
	d.takeOrdering()
	d.takeType()
	space := d.takeSpace()
	action := d.require("init", "inval", "arrive", "arrive_drop", "expect_tx", "complete_tx", "test_wait", "try_wait", "pending_count")
	switch action {
	case "arrive", "arrive_drop":
		return d.mbarrierArrive(space, alu.Bit(action == "arrive_drop"))
	case "test_wait", "try_wait":
		return d.mbarrierTest(space)
	case "pending_count":
		operands := d.operands(2)
		to, state := d.destination(operands[0]), d.source(operands[1], pointer())
		return func(t *thread) { t.r[to.slot] = readMbarrier(t.r[state]).pending }
	case "inval":
		cell := d.access(d.operands(1)[0], space, 8, writing)
		return func(t *thread) { memory.Spoil(cell.bytes(t), 0) }
	}
	operands := d.operands(2)
	cell, count := d.access(operands[0], space, 8, writing), d.source(operands[1], word())
	switch action {
	case "init":
		return func(t *thread) {
			memory.Store(cell.bytes(t), mbarrier{expected: t.r[count], pending: t.r[count]}.bits())
		}
	case "expect_tx":
		return func(t *thread) { changeMbarrier(cell.bytes(t), mbarrier{bytes: t.r[count]}) }
	}
	return func(t *thread) { changeMbarrier(cell.bytes(t), mbarrier{bytes: -t.r[count]}) }
}

func (d *decoder) mbarrierArrive(space ptx.Space, drops uint64) op {
	d.modifiers.Flag("noComplete")
	operands := d.someOperands(2, 3)
	to, cell := d.destination(operands[0]), d.access(operands[1], space, 8, updating)
	count, bytes := d.constant(1), zero
	if d.modifiers.Flag("expect_tx") {
		bytes = d.source(d.operands(3)[2], word())
	} else if len(operands) == 3 {
		count = d.source(operands[2], word())
	}
	return func(t *thread) {
		t.r[to.slot] = changeMbarrier(cell.bytes(t), mbarrier{expected: -t.r[count] * drops, pending: -t.r[count], bytes: t.r[bytes]})
	}
}

func (d *decoder) mbarrierTest(space ptx.Space) op {
	operands := d.someOperands(3, 4)
	to, cell, state := d.destination(operands[0]), d.access(operands[1], space, 8, reading), d.source(operands[2], pointer())
	parityBit := 63 * alu.Bit(!d.modifiers.Flag("parity"))
	return func(t *thread) {
		t.r[to.slot] = readMbarrier(memory.Load(cell.bytes(t))).parity ^ t.r[state]>>parityBit&1
		t.yield()
	}
}

// asyncCopy decodes cp.async. A copy is done at once, so there is never one to wait for.
func (d *decoder) asyncCopy() op {
	d.require("async")
	bulk := d.modifiers.Flag("bulk")
	switch {
	case d.modifiers.Take("commit_group", "wait_group", "wait_all", "prefetch") != "":
		d.modifiers = nil
		return func(*thread) {}
	case bulk:
		return d.bulkCopy()
	case d.modifiers.Flag("mbarrier"):
		d.require("arrive")
		d.takeType()
		arrivals := alu.Bit(d.modifiers.Flag("noinc"))
		cell := d.access(d.operands(1)[0], d.takeSpace(), 8, updating)
		return func(t *thread) { changeMbarrier(cell.bytes(t), mbarrier{pending: -arrivals}) }
	}
	policies := d.takeHints()
	operands := d.someOperands(3+policies, 4+policies)
	size := operands[2].Bits
	to, from := d.access(operands[0], d.takeSpace(), int(size), writing), d.access(operands[1], d.takeSpace(), int(size), reading)
	read := d.constant(size) // the rest is filled with zeros
	if len(operands) > 3+policies {
		given := d.source(operands[3], word())
		if read = given; operands[3].Shape == ptx.Name && d.register(operands[3]).mask == 1 {
			read = d.prepared(func(t *thread) uint64 { return size * (1 - t.r[given]) })
		}
	}
	return func(t *thread) {
		data := to.bytes(t)
		clear(data)
		if from.size = min(t.r[read], size); from.size > 0 {
			copy(data, from.bytes(t))
		}
	}
}

func (d *decoder) bulkCopy() op {
	const align = 16
	signals := d.require("mbarrier::complete_tx::bytes", "bulk_group") != "bulk_group"
	if d.modifiers.Take("tensor", "multicast::cluster", "cp_mask") != "" {
		panic(d.unknown())
	}
	operands := d.operands(3 + int(alu.Bit(signals)) + d.takeHints())
	to, from := d.access(operands[0], d.takeSpace(), align, writing), d.access(operands[1], d.takeSpace(), align, reading)
	size := d.source(operands[2], word())
	var cell *access
	if signals {
		cell = d.access(operands[3], anyShared, 8, updating)
	}
	return func(t *thread) {
		if to.size, from.size = t.r[size], t.r[size]; to.size%align != 0 {
			panic(fault("a bulk copy of %d bytes, which is no multiple of %d", to.size, align))
		}
		copy(to.bytes(t), from.bytes(t))
		if signals {
			changeMbarrier(cell.bytes(t), mbarrier{bytes: -to.size})
		}
	}
}
