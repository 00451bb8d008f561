package machine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"warpcc/tests/executor/memory"
)

// grid is a launch.
type grid struct {
	Config
	machine         *Machine
	kernel          *Kernel
	arguments       []byte
	id              uint64
	hasClusters     bool
	workspace       uint64 // the address of a cooperative launch's barrier
	deadline        uint64 // by the machine's clock
	current         *thread
	children, tails []*grid // launched by its threads
	prepared        map[uint64]*grid
}

// Launch runs a kernel to its end, and then the kernels that it launched. The shape must have passed
// Check. The error is a *FaultError, an *UnsupportedError, or the context's.
func (m *Machine) Launch(ctx context.Context, k *Kernel, config Config, arguments []byte) error {
	return m.newGrid(k, config, arguments).runFamily(ctx, m.clock+m.options.StepLimit)
}

func (m *Machine) newGrid(k *Kernel, config Config, arguments []byte) *grid {
	m.launches++
	g := &grid{Config: k.complete(config), machine: m, kernel: k, arguments: arguments, id: m.launches}
	if g.hasClusters = g.Cluster.Count() != 0; !g.hasClusters {
		g.Cluster = Dim{1, 1, 1}
	}
	return g
}

func (g *grid) runFamily(ctx context.Context, deadline uint64) error {
	g.deadline = deadline
	if g.Cooperative {
		workspace := g.machine.Device.Allocate("the grid's barrier", 8, 256)
		if workspace == nil {
			return unsupported("the memory for a grid's barrier")
		}
		defer g.machine.Device.Free(workspace.Start)
		g.workspace = workspace.Start
	}
	err := attempt(func() { g.run(ctx) })
	if failure, isFault := errors.AsType[*FaultError](err); isFault {
		failure.Place = g.current.describe()
	}
	if err == nil {
		err = ctx.Err()
	}
	for _, child := range slices.Concat(g.children, g.tails) {
		if err == nil {
			err = child.runFamily(ctx, deadline)
		}
	}
	return err
}

// run starts clusters in order, as a GPU does. Another joins those that are running only while they
// all poll memory, since they may be waiting for it.
func (g *grid) run(ctx context.Context) {
	var resident []*cluster
	count := g.Grid.over(g.Cluster).Count()
	room := max(Multiprocessors*g.kernel.Occupancy(g.Block.Count(), g.DynamicShared)/g.Cluster.Count(), 1)
	for started := uint64(0); ctx.Err() == nil; {
		if started < count && uint64(len(resident)) < room && !slices.ContainsFunc(resident, (*cluster).isBusy) {
			resident = append(resident, g.newCluster(started))
			started++
		}
		if len(resident) == 0 {
			return
		}
		resident = slices.DeleteFunc(resident, (*cluster).run)
	}
}

// cluster is blocks that run together. Without clusters, each block is one.
type cluster struct {
	grid    *grid
	id      Dim
	blocks  []*block
	warps   []*warp // those that have live threads
	barrier clusterBarrier
	polled  bool // in its last turn
}

func (c *cluster) isBusy() bool { return !c.polled }

type block struct {
	cluster   *cluster
	id        Dim
	rank      uint64
	warps     []*warp
	liveWarps uint64
	shared    [][]byte // by the kernel's extents, made when first touched
	barriers  [16]barrier
}

func (g *grid) newCluster(index uint64) *cluster {
	c := &cluster{grid: g, id: g.Grid.over(g.Cluster).place(index)}
	entry := g.kernel.function(g.kernel.routine)
	for rank := range g.Cluster.Count() {
		b := &block{cluster: c, id: c.id.times(g.Cluster), rank: rank}
		for axis, offset := range g.Cluster.place(rank) {
			b.id[axis] += offset
		}
		for i := range g.Block.Count() {
			if i%warpSize == 0 {
				b.warps = append(b.warps, &warp{block: b})
			}
			w, t := b.warps[i/warpSize], g.machine.newThread()
			t.grid, t.block, t.warp, t.index = g, b, w, i
			w.threads = append(w.threads, t)
			w.live |= t.laneBit()
			g.current = t
			t.enter(entry)
		}
		b.liveWarps = uint64(len(b.warps))
		c.blocks, c.warps = append(c.blocks, b), append(c.warps, b.warps...)
	}
	c.barrier.expected = g.Cluster.Count() * g.Block.Count()
	return c
}

// run gives the warps some turns, each time in a new order, and reports whether all have ended.
func (c *cluster) run() bool {
	const turns = 4
	m := c.grid.machine
	c.polled = false
	for range turns {
		m.random.Shuffle(len(c.warps), func(i, j int) { c.warps[i], c.warps[j] = c.warps[j], c.warps[i] })
		before := m.clock
		for _, w := range c.warps {
			w.run()
		}
		if c.warps = slices.DeleteFunc(c.warps, func(w *warp) bool { return w.live == 0 }); len(c.warps) == 0 {
			c.retire()
			return true
		}
		if m.clock == before {
			panic(c.deadlock())
		}
		if m.clock > c.grid.deadline {
			panic(fault("the kernel has not ended after %d steps", m.options.StepLimit))
		}
	}
	return false
}

func (c *cluster) retire() {
	for _, b := range c.blocks {
		for _, w := range b.warps {
			c.grid.machine.idle = append(c.grid.machine.idle, w.threads...)
		}
	}
}

// deadlock names a thread at each instruction where some wait.
func (c *cluster) deadlock() *FaultError {
	var first []*thread
	for _, b := range c.blocks {
		for _, w := range b.warps {
			for t := range w.lanes(w.live) {
				if !slices.ContainsFunc(first, func(other *thread) bool { return other.function == t.function && other.pc == t.pc }) {
					first = append(first, t)
				}
			}
		}
	}
	stuck := fault("deadlock: every thread waits for another")
	for _, t := range first[:len(first)-1] {
		stuck.Message += t.describe()
	}
	c.grid.current = first[len(first)-1]
	return stuck
}

// sharedData gives the memory of one of the kernel's shared variables.
func (b *block) sharedData(index int) []byte {
	for g := b.cluster.grid; len(b.shared) <= index; {
		size := g.DynamicShared
		if len(b.shared) > 0 {
			size = g.kernel.shared[len(b.shared)].Size
		}
		data := make([]byte, size)
		memory.Spoil(data, g.machine.random.Uint64())
		b.shared = append(b.shared, data)
	}
	return b.shared[index]
}

func (d Dim) String() string { return fmt.Sprintf("(%d,%d,%d)", d[0], d[1], d[2]) }
