package plan

import "slices"

// plainAssembly leaves out the comments of debug information. They spell paths and names in UTF-8,
// and ptxas takes only ASCII.
const plainAssembly = "-fno-verbose-asm"

// deviceCodeFlags optimise whatever -O says, which in nvcc is for the host alone.
func (b *builder) deviceCodeFlags() []string {
	if b.fullDeviceDebug() {
		return append([]string{"-O0", "-g", plainAssembly}, tolerantFlags()...)
	}
	return slices.Concat([]string{"-O3"}, tolerantFlags(), when(b.deviceLineInfo(), "-gline-directives-only", plainAssembly),
		// LLVM's limits suit a CPU. A call or a loop that stays costs a GPU registers and address spaces.
		backEnd("-inline-threshold=1000", "-unroll-threshold=1000", "-unroll-partial-threshold=200", "-enable-nontrivial-unswitch"),
		// Work that is moved into a branch takes its loads with it, where they are neither merged nor overlapped.
		backEnd("-instcombine-code-sinking=false"),
		// A few operations cost less than the branch that "&&" or "||" would take around them.
		backEnd("-bonus-inst-threshold=4"),
		// Past 250 loads and stores LLVM keeps no part of a local array in registers across a loop.
		backEnd("-licm-mssa-max-acc-promotion=2000"),
		// A thread has no vector unit: packing bytes costs more than it saves. Loads and stores are still merged.
		[]string{"-fno-vectorize", "-fno-slp-vectorize"})
}

// tolerantFlags keep LLVM from exploiting undefined behaviour that nvcc leaves alone and that kernels
// rely on: floats read as a float4, a shuffle of a variable that only one lane has set, and a function
// that ends without a return.
func tolerantFlags() []string {
	return append([]string{"-fno-strict-aliasing", "-fno-strict-return"}, frontEnd("-no-enable-noundef-analysis")...)
}

// deviceMathFlags never include -ffast-math: nvcc's fast math does not assume away NaN or reorder sums.
func (b *builder) deviceMathFlags() []string {
	device := b.Device
	return slices.Concat(
		[]string{"-ffp-contract=" + choose(device.FuseMultiplyAdd, "fast", "off")},
		when(device.FlushToZero, "-fgpu-flush-denormals-to-zero", "-D__WARPCC_FLUSH_TO_ZERO__"),
		when(device.FastMath, "-fgpu-approx-transcendentals"),
		b.precisionFlags())
}

// precisionFlags choose the back end's division and square root.
func (b *builder) precisionFlags() []string {
	device := b.Device
	division := "2" // IEEE
	if !device.PreciseDivision {
		division = choose(device.FastMath, "0", "1") // approximate, or within 2 ULP over the full range
	}
	preciseSqrt := choose(device.PreciseSqrt, "1", "0")
	return backEnd(
		"-nvptx-prec-divf32="+division,
		"-nvptx-prec-sqrtf32="+preciseSqrt,
		// Left alone, LLVM makes 1/sqrt one approximation even where the division is to be exact.
		"-nvptx-rsqrt-approx-opt="+choose(device.PreciseDivision, "0", "1"),
		// libdevice asks for these, and gets the approximate answer if nobody sets them.
		"-nvvm-reflect-add=__CUDA_PREC_SQRT="+preciseSqrt,
		"-nvvm-reflect-add=__CUDA_PREC_DIV="+choose(device.PreciseDivision, "1", "0"))
}
