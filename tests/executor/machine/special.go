package machine

import (
	"strings"

	"warpcc/tests/executor/alu"
)

// special gives the slot of a special register.
func (d *decoder) special(name string) slot {
	switch name {
	case "%clock64", "%globaltimer":
		return d.prepared((*thread).clock)
	case "%clock", "%globaltimer_lo":
		return d.prepared(func(t *thread) uint64 { return uint64(uint32(t.clock())) })
	case "%clock_hi", "%globaltimer_hi":
		return d.prepared(func(t *thread) uint64 { return t.clock() >> 32 })
	}
	if _, known := d.specials[name]; !known {
		read := scalarSpecial(name)
		if vector, component, found := strings.Cut(name, "."); found {
			shape, axis := vectorSpecial(vector), strings.Index("xyz", component)
			if shape != nil && axis >= 0 {
				read = func(t *thread) uint64 { return uint64(shape(t)[axis]) }
			}
		}
		if read == nil {
			panic(unsupported("the register %s", name))
		}
		d.specials[name] = d.atEntry(read)
	}
	return d.specials[name]
}

func (t *thread) clock() uint64 { return t.grid.machine.clock + t.steps }

func vectorSpecial(name string) func(*thread) Dim {
	switch name {
	case "%tid":
		return func(t *thread) Dim { return t.grid.Block.place(t.index) }
	case "%ntid":
		return func(t *thread) Dim { return t.grid.Block }
	case "%ctaid":
		return func(t *thread) Dim { return t.block.id }
	case "%nctaid":
		return func(t *thread) Dim { return t.grid.Grid }
	case "%clusterid":
		return func(t *thread) Dim { return t.block.cluster.id }
	case "%nclusterid":
		return func(t *thread) Dim { return t.grid.Grid.over(t.grid.Cluster) }
	case "%cluster_ctaid":
		return func(t *thread) Dim { return t.grid.Cluster.place(t.block.rank) }
	case "%cluster_nctaid":
		return func(t *thread) Dim { return t.grid.Cluster }
	}
	return nil
}

func scalarSpecial(name string) func(*thread) uint64 {
	switch name {
	case "%laneid":
		return (*thread).lane
	case "%warpid":
		return func(t *thread) uint64 { return t.index / warpSize }
	case "%nwarpid":
		return func(*thread) uint64 { return processorThreads / warpSize }
	case "%smid":
		return func(t *thread) uint64 { return uint64(t.block.id[0]) % Multiprocessors }
	case "%nsmid":
		return func(*thread) uint64 { return Multiprocessors }
	case "%gridid":
		return func(t *thread) uint64 { return t.grid.id }
	case "%lanemask_eq":
		return func(t *thread) uint64 { return uint64(t.laneBit()) }
	case "%lanemask_lt":
		return func(t *thread) uint64 { return uint64(t.laneBit() - 1) }
	case "%lanemask_le":
		return func(t *thread) uint64 { return uint64(2*t.laneBit() - 1) }
	case "%lanemask_ge":
		return func(t *thread) uint64 { return uint64(-t.laneBit()) }
	case "%lanemask_gt":
		return func(t *thread) uint64 { return uint64(-(2 * t.laneBit())) }
	case "%cluster_ctarank":
		return func(t *thread) uint64 { return t.block.rank }
	case "%cluster_nctarank":
		return func(t *thread) uint64 { return t.grid.Cluster.Count() }
	case "%is_explicit_cluster":
		return func(t *thread) uint64 { return alu.Bit(t.grid.hasClusters) }
	case "%dynamic_smem_size":
		return func(t *thread) uint64 { return t.grid.DynamicShared }
	case "%envreg1": // where cooperative groups look for the grid's barrier
		return func(t *thread) uint64 { return t.grid.workspace >> 32 }
	case "%envreg2":
		return func(t *thread) uint64 { return uint64(uint32(t.grid.workspace)) }
	}
	return nil
}
