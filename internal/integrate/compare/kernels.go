package compare

import (
	"cmp"
	"slices"

	"warpcc/internal/format/archive"
	"warpcc/internal/format/fatbin"
	"warpcc/internal/report/inspect"
)

// Kernels compares the machine code of one file. A kernel counts once for each GPU.
type Kernels struct {
	Compared  int      `json:"compared"`
	Better    int      `json:"better"`
	Unmatched int      `json:"unmatched"` // nvcc's, whose names warpcc's code lacks, as when they hold a lambda's type
	Worse     []Kernel `json:"worse"`
}

// Kernel is one kernel's code for one GPU.
type Kernel struct {
	Name   string `json:"name"`
	Arch   string `json:"arch"`
	Warpcc Needs  `json:"warpcc"`
	Nvcc   Needs  `json:"nvcc"`
}

// Needs are a thread's.
type Needs struct {
	Registers  int `json:"registers"`
	SpillBytes int `json:"spill_bytes"` // stores and loads
}

type kernelKey struct{ name, arch string }

// kernelsIn finds none in an output without machine code, such as PTX.
func kernelsIn(path string) map[kernelKey]Needs {
	kernels := map[kernelKey]Needs{}
	_ = archive.Walk(path, func(member archive.Member) error {
		code, err := inspect.Read(member)
		for _, image := range slices.DeleteFunc(code, func(image inspect.Image) bool { return image.Kind != fatbin.Cubin }) {
			for _, kernel := range image.Kernels {
				kernels[kernelKey{inspect.KernelName(kernel.Symbol), image.Arch.Real()}] = Needs{kernel.Registers, kernel.SpillStores + kernel.SpillLoads}
			}
		}
		return err
	})
	return kernels
}

func compareKernels(warpcc, nvcc map[kernelKey]Needs) Kernels {
	kernels := Kernels{Worse: []Kernel{}}
	for key, theirs := range nvcc {
		ours, found := warpcc[key]
		switch {
		case !found:
			kernels.Unmatched++
			continue
		case ours.Registers > theirs.Registers || ours.SpillBytes > theirs.SpillBytes:
			kernels.Worse = append(kernels.Worse, Kernel{key.name, key.arch, ours, theirs})
		case ours != theirs:
			kernels.Better++
		}
		kernels.Compared++
	}
	slices.SortFunc(kernels.Worse, worstFirst)
	return kernels
}

func worstFirst(a, b Kernel) int {
	return cmp.Or(
		cmp.Compare(b.Warpcc.SpillBytes-b.Nvcc.SpillBytes, a.Warpcc.SpillBytes-a.Nvcc.SpillBytes),
		cmp.Compare(b.Warpcc.Registers-b.Nvcc.Registers, a.Warpcc.Registers-a.Nvcc.Registers),
		cmp.Compare(a.Name, b.Name), cmp.Compare(a.Arch, b.Arch))
}
