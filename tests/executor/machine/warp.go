package machine

import (
	"cmp"
	"iter"
	"math/bits"
)

type warp struct {
	block    *block
	threads  []*thread
	live     uint32
	patience int // passes for which lanes have waited at activemask while others ran
}

// request is what a thread waits with, at a warp instruction or a barrier.
type request struct {
	form    string // only lanes at the same form meet
	apply   func(w *warp, members uint32)
	members uint32
	a, b, c uint64
	d, p    slot
}

func (w *warp) lanes(mask uint32) iter.Seq[*thread] {
	return func(yield func(*thread) bool) {
		for ; mask != 0 && yield(w.threads[bits.TrailingZeros32(mask)]); mask &= mask - 1 {
			continue
		}
	}
}

// where gives the lanes of a mask for which something holds.
func (w *warp) where(mask uint32, holds func(*thread) bool) (found uint32) {
	for t := range w.lanes(mask) {
		if holds(t) {
			found |= t.laneBit()
		}
	}
	return found
}

func (w *warp) in(s state) uint32 {
	return w.where(w.live, func(t *thread) bool { return t.state == s })
}

func (w *warp) first(mask uint32) *thread { return w.threads[bits.TrailingZeros32(mask)] }

func (w *warp) resume(mask uint32) {
	for t := range w.lanes(mask) {
		t.state = running
	}
}

// run takes the warp as far ahead of the others as it can go, within reason, which shows races.
func (w *warp) run() {
	const passes = 16
	for range passes {
		ready := w.in(running)
		if ready == 0 {
			return
		}
		for t := range w.lanes(ready) {
			t.run()
		}
		w.meet()
		w.block.arrive(w)
		w.converge()
	}
}

// meet carries out each warp instruction that all of its members have reached.
func (w *warp) meet() {
	for waiting := w.in(atWarpOp); waiting != 0; {
		asked := &w.first(waiting).request
		group := w.where(waiting, func(t *thread) bool { return t.request.members == asked.members && t.request.form == asked.form })
		if waiting &^= group; group == asked.members&w.live {
			asked.apply(w, group)
			w.resume(group)
		}
	}
}

// converge answers activemask. A GPU brings lanes together as soon as it can, so those that are least
// far in the code go first, once the others have stopped.
func (w *warp) converge() {
	const maxPatience = 1 << 10
	waiting := w.in(atActiveMask)
	if waiting == 0 {
		return
	}
	if w.patience++; w.in(running) != 0 && w.patience < maxPatience {
		return
	}
	w.patience = 0
	last := w.first(waiting)
	for t := range w.lanes(waiting) {
		if comparePlaces(t, last) < 0 {
			last = t
		}
	}
	group := w.where(waiting, func(t *thread) bool { return comparePlaces(t, last) == 0 })
	for t := range w.lanes(group) {
		t.r[t.request.d] = uint64(group)
	}
	w.resume(group)
}

// comparePlaces orders two threads by where they are in the kernel, and then in what it calls.
func comparePlaces(a, b *thread) int {
	for depth := 0; ; depth++ {
		x, y := a.frameAt(depth), b.frameAt(depth)
		order := cmp.Or(cmp.Compare(x.function.routine.address, y.function.routine.address), cmp.Compare(x.pc, y.pc))
		if order != 0 || x == &a.frame || y == &b.frame {
			return order
		}
	}
}

func (t *thread) frameAt(depth int) *frame {
	if depth < len(t.callers) {
		return &t.callers[depth]
	}
	return &t.frame
}
