package machine

import (
	"math/bits"

	"warpcc/tests/executor/alu"
	"warpcc/tests/executor/ptx"
)

// barrier is one of a block's sixteen. It counts whole warps.
type barrier struct {
	warps, expected uint64 // expected is 0 for all
	threads, ayes   uint64 // of a reduction
}

func (d *decoder) barrier() op {
	switch d.modifiers.Take("warp", "cluster", "cta") {
	case "warp":
		return d.syncWarp()
	case "cluster":
		return d.clusterBarrier()
	}
	d.modifiers.Flag("aligned")
	form, operands := d.require("sync", "arrive", "red"), d.instruction.Operands
	result, aye := sink, zero
	if form == "red" && len(operands) > 2 {
		form = d.require("popc", "and", "or")
		d.takeType()
		result, aye = d.destination(operands[0]).slot, d.source(operands[len(operands)-1], predicate())
		operands = operands[1 : len(operands)-1]
	}
	if len(operands) == 0 {
		panic(d.unknown())
	}
	id, count := d.source(operands[0], word()), zero
	if len(operands) > 1 {
		count = d.source(operands[1], word())
	}
	return func(t *thread) {
		if t.r[id] >= uint64(len(t.block.barriers)) || t.r[count]%warpSize != 0 {
			panic(fault("there is no barrier %d for %d threads", t.r[id], t.r[count]))
		}
		t.request, t.state = request{form: form, a: t.r[id], b: t.r[count] / warpSize, c: t.r[aye], d: result}, atBarrier
	}
}

// arrive counts a warp at a barrier, once all of its live threads are there.
func (b *block) arrive(w *warp) {
	if w.live == 0 {
		return
	}
	asked := &w.first(w.live).request
	if w.where(w.live, func(t *thread) bool { return t.state == atBarrier && t.request.a == asked.a }) != w.live {
		return
	}
	counter := &b.barriers[asked.a]
	counter.warps, counter.expected = counter.warps+1, asked.b
	counter.threads += uint64(bits.OnesCount32(w.live))
	for t := range w.lanes(w.live) {
		counter.ayes += t.request.c
		t.state = behindBarrier
		if t.request.form == "arrive" {
			t.state = running
		}
	}
	b.releaseIfComplete(asked.a)
}

func (b *block) releaseIfComplete(id uint64) {
	counter := b.barriers[id]
	awaited := counter.expected
	if awaited == 0 || awaited == uint64(len(b.warps)) {
		awaited = b.liveWarps
	}
	if counter.warps == 0 || counter.warps < awaited {
		return
	}
	b.barriers[id] = barrier{}
	for _, w := range b.warps {
		for t := range w.lanes(w.live) {
			if t.state == behindBarrier && t.request.a == id {
				t.r[t.request.d], t.state = counter.reduction(t.request.form), running
			}
		}
	}
}

func (b barrier) reduction(form string) uint64 {
	switch form {
	case "and":
		return alu.Bit(b.ayes == b.threads)
	case "or":
		return alu.Bit(b.ayes != 0)
	}
	return b.ayes
}

// clusterBarrier counts threads. One has arrived in this phase if its clusterPhase is the next.
type clusterBarrier struct{ phase, arrived, expected uint64 }

func (d *decoder) clusterBarrier() op {
	d.modifiers.Flag("aligned")
	d.takeOrdering()
	d.operands(0)
	if d.require("arrive", "wait") == "wait" {
		return func(t *thread) {
			if t.clusterPhase > t.block.cluster.barrier.phase {
				t.state = atClusterBarrier
			}
		}
	}
	return func(t *thread) {
		b := &t.block.cluster.barrier
		if t.clusterPhase > b.phase {
			panic(fault("the thread arrives at the cluster's barrier twice"))
		}
		t.clusterPhase, b.arrived = b.phase+1, b.arrived+1
		b.releaseIfComplete(t.block.cluster)
	}
}

func (b *clusterBarrier) drop(t *thread) {
	b.expected--
	b.arrived -= alu.Bit(t.clusterPhase > b.phase)
	b.releaseIfComplete(t.block.cluster)
}

func (b *clusterBarrier) releaseIfComplete(c *cluster) {
	if b.arrived == 0 || b.arrived < b.expected {
		return
	}
	b.phase, b.arrived = b.phase+1, 0
	for _, w := range c.warps {
		w.resume(w.in(atClusterBarrier))
	}
}

func word() ptx.Type { return ptx.Type{Kind: ptx.Unsigned, Bits: 32} }

func pointer() ptx.Type { return ptx.Type{Kind: ptx.Unsigned, Bits: 64} }

func predicate() ptx.Type { return ptx.Type{Kind: ptx.Predicate, Bits: 1} }
