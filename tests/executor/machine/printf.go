package machine

import (
	"math"

	"warpcc/tests/executor/cformat"
)

// varargs reads printf's arguments, each of which is aligned to its size.
type varargs struct {
	thread *thread
	next   uint64
	count  uint64
}

func (v *varargs) Integer(size uint64) uint64 {
	address := (v.next + size - 1) &^ (size - 1)
	v.next, v.count = address+size, v.count+1
	return v.thread.load(address, size)
}

func (v *varargs) Float() float64 { return math.Float64frombits(v.Integer(8)) }

func (v *varargs) String(limit int) string {
	if address := v.Integer(8); address != 0 {
		return v.thread.text(address, limit)
	}
	return "(null)"
}

// printf returns the number of arguments, as CUDA's does.
func printf(t *thread, args arguments) uint64 {
	if args.number(0) == 0 {
		return ^uint64(0)
	}
	values := varargs{thread: t, next: args.number(1)}
	text, err := cformat.Format(args.text(0), &values)
	if err != nil {
		panic(unsupported("printf's %v", err))
	}
	if m := t.grid.machine; uint64(m.Printed.Len()) < m.PrintLimit {
		m.Printed.WriteString(text)
	}
	t.yield()
	return values.count
}
