// Package registers keeps a kernel within the registers that its blocks leave it. A block starts only
// if the registers of all its threads fit the GPU, so a kernel that takes more than with nvcc could fail
// to launch. A limit changes ptxas's code even if it is not reached, so only kernels that need one get it.
package registers

import (
	"maps"
	"slices"

	"warpcc/internal/format/fatbin"
)

// Limits gives the most registers for a thread, by kernel.
type Limits map[string]int

// Assemble runs ptxas for some of the kernels in PTX.
type Assemble func(ptx []byte, symbols []string) []fatbin.Kernel

const (
	maxThreads   = 1024
	maxRegisters = 255

	// A kernel of unknown blocks is made to fit larger ones if that spills nothing, or little where it is near.
	maxExcess     = 64 // registers
	nearExcess    = 16
	maxExtraSpill = 64 // bytes of stack
)

// limitFor gives the registers that a block leaves each thread. A quarter of a multiprocessor holds
// whole warps, and hands out its registers by eights.
func limitFor(threads int) int {
	const quarter, warp, unit = 16384, 32, 8
	warps := (min(max(threads, 1), maxThreads) + 4*warp - 1) / (4 * warp)
	return min(quarter/(warps*warp)/unit*unit, maxRegisters)
}

// HasKernels is false if no kernel could get a limit.
func (m Module) HasKernels() bool { return len(m.kernels) > 0 }

// Fit chooses the limits, given what the kernels take without any. A kernel must fit the blocks that its
// file names. If there may be others, it is tried with the next of 512 and 1,024 threads.
func (m Module) Fit(free []fatbin.Kernel, assemble Assemble) Limits {
	limits, trials, takes := Limits{}, Limits{}, bySymbol(free)
	for _, kernel := range m.kernels {
		registers := takes[kernel.symbol].Registers
		if limit := limitFor(kernel.blocks.Largest); registers > limit {
			limits[kernel.symbol], registers = limit, limit
		}
		for _, limit := range []int{limitFor(maxThreads / 2), limitFor(maxThreads)} {
			if !kernel.blocks.Complete && registers > limit && registers <= limit+maxExcess {
				trials[kernel.symbol] = limit
			}
		}
	}
	if len(trials) == 0 {
		return limits
	}
	for _, tried := range assemble(m.With(trials), slices.Sorted(maps.Keys(trials))) {
		limit, found := trials[tried.Symbol]
		spill, isNear := tried.Frame-takes[tried.Symbol].Frame, takes[tried.Symbol].Registers <= limit+nearExcess
		if found && (spill <= 0 || isNear && spill <= maxExtraSpill) {
			limits[tried.Symbol] = limit
		}
	}
	return limits
}

// ForOtherGPUs gives the limits for PTX that a driver will assemble, with registers that cannot be known now.
// Only a kernel that is far within its limit on this GPU goes without, which lets a second block run beside it.
func (m Module) ForOtherGPUs(free []fatbin.Kernel, fitted Limits) Limits {
	limits, takes := Limits{}, bySymbol(free)
	for _, kernel := range m.kernels {
		here, isKnown := takes[kernel.symbol]
		if limit := limitFor(kernel.blocks.Largest); limit < maxRegisters && (!isKnown || here.Registers > limit/2) {
			limits[kernel.symbol] = limit
		}
	}
	maps.Copy(limits, fitted)
	return limits
}

func bySymbol(kernels []fatbin.Kernel) map[string]fatbin.Kernel {
	found := map[string]fatbin.Kernel{}
	for _, kernel := range kernels {
		found[kernel.Symbol] = kernel
	}
	return found
}
