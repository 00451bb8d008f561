package generator

import (
	"slices"
	"strings"
)

type trait int

const (
	floats           trait = 1 << iota // it needs exact floating-point arithmetic
	relocatable                        // it needs -rdc
	wideFloats                         // long double and __float128
	beyondNVCC                         // nvcc does not always follow the hardware here, and its loops may never end
	cooperative                        // every thread of a block must run it, together
	threeDimensional                   // so are its grid and blocks
	alone                              // it is never nested: it is large, or C++ leaves its results open
)

type family struct {
	name     string
	template func(*kernel) string
	traits   trait
}

func (f family) has(traits trait) bool { return f.traits&traits != 0 }
func (f family) nests() bool           { return !f.has(wideFloats | cooperative | threeDimensional | alone) }

func (f family) needs() string {
	switch {
	case f.has(wideFloats):
		return "HAS_WIDE_FLOATS"
	case f.has(beyondNVCC):
		return "NOT_NVCC"
	}
	return ""
}

func familiesFor(m mode) []family {
	return slices.DeleteFunc(families(), func(f family) bool {
		return f.has(floats) && m.fastMath || f.has(relocatable) && !strings.Contains(m.flags, "-rdc")
	})
}

func fixed(template string) func(*kernel) string { return func(*kernel) string { return template } }

// So many of the first families are in the quick program that is built with -G and -rdc.
const familiesForDebugging = 10

func families() []family {
	return []family{
		{"unions", unions, 0},
		{"wideFloats", fixed(wideFloatArithmetic), floats | wideFloats},
		{"wideIntegers", fixed(wideIntegers), floats},
		{"builtinMath", builtinMath, floats},
		{"structures", structures, 0},
		{"wideUnions", wideUnions, floats | wideFloats},
		{"bools", fixed(bools), 0},
		{"boolBytes", fixed(boolBytes), alone},
		{"launches", fixed(launches), relocatable | alone},
		{"exits", fixed(exits), 0},
		{"guardedMath", guardedMath, floats},
		{"repeatedMath", repeatedMath, floats},
		{"foldedMath", fixed(foldedMath), floats | alone},
		{"lateMath", fixed(lateMath), floats},
		{"floats", fixed(floatArithmetic), floats},
		{"conversions", fixed(conversions), floats},
		{"clamps", fixed(clamps), floats | alone},
		{"integers", fixed(integers), 0},
		{"guardedShifts", fixed(guardedShifts), 0},
		{"wideShifts", fixed(wideShifts), beyondNVCC | alone},
		{"zeroDivisors", fixed(zeroDivisors), alone},
		{"hiddenEffects", fixed(hiddenEffects), alone},
		{"loops", fixed(loops), 0},
		{"edgeLoops", fixed(edgeLoops), 0},
		{"nests", fixed(nests), 0},
		{"gridStrides", fixed(gridStrides), 0},
		{"oddStrides", fixed(oddStrides), 0},
		{"columnWalks", fixed(columnWalks), 0},
		{"neighbours", fixed(neighbours), 0},
		{"offsets", fixed(offsets), 0},
		{"bitCounts", fixed(bitCounts), 0},
		{"laggingCounters", fixed(laggingCounters), 0},
		{"switches", fixed(switches), 0},
		{"localArrays", fixed(localArrays), 0},
		{"references", fixed(references), 0},
		{"copies", fixed(copies), 0},
		{"byteCopies", fixed(byteCopies), 0},
		{"punnedMemory", fixed(punnedMemory), alone},
		{"pointerTables", fixed(pointerTables), 0},
		{"restrictedCalls", fixed(restrictedCalls), 0},
		{"packedHalves", fixed(packedHalves), 0},
		{"crowdedRegisters", fixed(crowdedRegisters), alone},
		{"parallelPointers", fixed(parallelPointers), alone},
		{"tiles", fixed(tiles), 0},
		{"joinedConditions", fixed(joinedConditions), 0},
		{"loopDivisions", fixed(loopDivisions), 0},
		{"parameters", parameters, 0},
		{"aliases", fixed(aliases), 0},
		{"variables", fixed(variables), 0},
		{"calls", fixed(calls), alone},
		{"simd", fixed(simd), 0},
		{"intrinsics", fixed(intrinsics), 0},
		{"sharedMemory", fixed(sharedMemory), cooperative},
		{"sharedWords", fixed(sharedWords), cooperative},
		{"sharedRows", fixed(sharedRows), cooperative},
		{"restrictedCells", fixed(restrictedCells), cooperative},
		{"warps", fixed(warps), cooperative},
		{"indices", fixed(indices), threeDimensional},
	}
}
