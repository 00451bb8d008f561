package machine

import (
	"warpcc/tests/executor/memory"
	"warpcc/tests/executor/ptx"
)

// The limits of an H100.
const (
	Multiprocessors   = 132
	MaxBlockThreads   = 1024
	DefaultShared     = 48 << 10
	MaxShared         = 227 << 10
	MaxClusterBlocks  = 8
	processorThreads  = 2048
	processorBlocks   = 32
	processorShared   = 228 << 10
	reservedShared    = 1 << 10 // for each block
	quarterRegisters  = 16 << 10
	registerIncrement = 8
	warpSize          = 32
)

// Dim is the size of a grid, cluster or block, or a place in one.
type Dim [3]uint32

// Count is the number of places.
func (d Dim) Count() uint64 { return uint64(d[0]) * uint64(d[1]) * uint64(d[2]) }

func (d Dim) place(index uint64) Dim {
	x, y := uint64(d[0]), uint64(d[1])
	return Dim{uint32(index % x), uint32(index / x % y), uint32(index / x / y)}
}

func (d Dim) times(by Dim) Dim { return Dim{d[0] * by[0], d[1] * by[1], d[2] * by[2]} }

func (d Dim) over(by Dim) Dim { return Dim{d[0] / by[0], d[1] / by[1], d[2] / by[2]} }

func (d Dim) within(limit Dim) bool {
	return d.Count() > 0 && d[0] <= limit[0] && d[1] <= limit[1] && d[2] <= limit[2]
}

// Extent is where a variable lies in a state space.
type Extent struct {
	Name        string
	Start, Size uint64
}

func (e *Extent) holds(address, size uint64) bool {
	return address-e.Start < e.Size && size <= e.Size-(address-e.Start)
}

// Kernel is an entry point. Each has its own layout of shared memory, and so its own decoded functions.
type Kernel struct {
	Params []Extent // in the buffer of arguments

	// What ptxas gave it, where that is known.
	Registers, StaticShared uint64

	// What the program has asked for.
	MaxDynamicShared *uint64
	LargeClusters    bool

	routine     *routine
	decoded     map[*routine]*function
	shared      []Extent // the first is the dynamic memory, whose size each launch gives
	sharedIndex map[*ptx.Variable]int
}

func (r *routine) asKernel() *Kernel {
	if r.kernel == nil {
		r.kernel = &Kernel{
			routine: r, decoded: map[*routine]*function{}, sharedIndex: map[*ptx.Variable]int{},
			shared: []Extent{{"the dynamic shared memory", sharedStart, MaxShared}},
		}
		for _, param := range r.Params {
			align := uint64(param.Align)
			r.kernel.Params = append(r.kernel.Params, Extent{param.Name, (r.kernel.ArgumentsSize() + align - 1) &^ (align - 1), uint64(param.Size())})
		}
	}
	return r.kernel
}

// ArgumentsSize is the size of the buffer that a launch takes.
func (k *Kernel) ArgumentsSize() uint64 {
	if len(k.Params) == 0 {
		return 0
	}
	last := k.Params[len(k.Params)-1]
	return last.Start + last.Size
}

// sharedAddress lays a shared variable out when code first names it.
func (k *Kernel) sharedAddress(v *ptx.Variable) uint64 {
	const gap = 4096
	index, known := k.sharedIndex[v]
	if !known && v.Count != 0 {
		last := k.shared[len(k.shared)-1]
		index = len(k.shared)
		k.sharedIndex[v] = index
		k.shared = append(k.shared, Extent{v.Name, memory.Place(last.Start+last.Size+gap, uint64(v.Align)), uint64(v.Size())})
	}
	return k.shared[index].Start
}

// Directive gives the size in a directive such as "maxntid", or zeros.
func (k *Kernel) Directive(name string) (size Dim) {
	values := k.routine.Directives[name]
	if len(values) > 0 {
		size = Dim{1, 1, 1}
		for i, value := range values[:min(len(values), 3)] {
			size[i] = uint32(value)
		}
	}
	return size
}

func (k *Kernel) has(directive string) bool {
	_, has := k.routine.Directives[directive]
	return has
}

// warpsByRegisters is how many of the kernel's warps fit a multiprocessor, each in one quarter of it.
func (k *Kernel) warpsByRegisters() uint64 {
	registers := (max(k.Registers, 1) + registerIncrement - 1) &^ (registerIncrement - 1)
	return quarterRegisters / (registers * warpSize) * 4
}

// MaxThreads is the size of the largest block that can be launched.
func (k *Kernel) MaxThreads() uint64 {
	most := min(MaxBlockThreads, k.warpsByRegisters()*warpSize)
	if bound := max(k.Directive("maxntid").Count(), k.Directive("reqntid").Count()); bound != 0 {
		return min(most, bound)
	}
	return most
}

// DynamicSharedLimit is the most dynamic shared memory that a launch may ask for.
func (k *Kernel) DynamicSharedLimit() uint64 {
	if k.MaxDynamicShared != nil {
		return *k.MaxDynamicShared
	}
	return DefaultShared - min(k.StaticShared, DefaultShared)
}

// Occupancy is how many blocks a multiprocessor runs at once.
func (k *Kernel) Occupancy(threads, dynamicShared uint64) uint64 {
	if threads == 0 || threads > k.MaxThreads() || dynamicShared > k.DynamicSharedLimit() {
		return 0
	}
	warps := (threads + warpSize - 1) / warpSize
	shared := (k.StaticShared + dynamicShared + reservedShared + 127) &^ 127
	return min(processorBlocks, processorThreads/warpSize/warps, k.warpsByRegisters()/warps, processorShared/shared)
}

// Config is the shape of a launch.
type Config struct {
	Grid, Block   Dim
	Cluster       Dim // zeros unless the launch names one
	DynamicShared uint64
	Cooperative   bool
}

// complete adds to a launch's shape what the kernel's directives say.
func (k *Kernel) complete(c Config) Config {
	if c.Cluster.Count() == 0 {
		c.Cluster = k.Directive("reqnctapercluster")
	}
	if required := k.Directive("reqntid"); required.Count() != 0 && c.Block.Count() == 1 {
		c.Block = required
	}
	if k.has("blocksareclusters") {
		c.Grid = c.Grid.times(c.Cluster)
	}
	return c
}

// Check gives the status with which a GPU refuses a launch, or Success.
func (k *Kernel) Check(c Config) Status {
	c = k.complete(c)
	threads, required, bound := c.Block.Count(), k.Directive("reqntid"), k.Directive("maxntid").Count()
	switch {
	case !c.Grid.within(Dim{1<<31 - 1, 65535, 65535}) || !c.Block.within(Dim{1024, 1024, 64}) || threads > MaxBlockThreads:
		return InvalidValue
	case required.Count() != 0 && c.Block != required, bound != 0 && threads > bound, c.DynamicShared > k.DynamicSharedLimit():
		return InvalidValue
	case threads > k.MaxThreads():
		return LaunchOutOfResources
	case c.Cooperative && c.Grid.Count() > Multiprocessors*k.Occupancy(threads, c.DynamicShared):
		return CooperativeLaunchTooLarge
	case !k.allowsCluster(c):
		return InvalidClusterSize
	}
	return Success
}

func (k *Kernel) allowsCluster(c Config) bool {
	blocks, required, most := c.Cluster.Count(), k.Directive("reqnctapercluster"), uint64(MaxClusterBlocks)
	if blocks == 0 {
		return !k.has("explicitcluster")
	}
	if k.LargeClusters {
		most *= 2
	}
	if bound := k.Directive("maxclusterrank").Count(); bound != 0 {
		most = min(most, bound)
	}
	return blocks <= most && c.Grid.over(c.Cluster).times(c.Cluster) == c.Grid && (required.Count() == 0 || required == c.Cluster)
}
