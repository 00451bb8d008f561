package plan

import (
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/target"
)

// Overrides is what became of --device-lib.
type Overrides struct {
	Libraries map[target.Arch]DeviceLibrary // for CUDA: the device library of each GPU
	Inputs    []string                      // the users' files and their headers
	Markers   string                        // a file of line markers that name all of these, for the end of -E
}

// OverrideFlags are the flags for users' overrides in C, C++ and OpenCL C. The GPU is an NVIDIA one or zero.
func OverrideFlags(request options.Request, setting Setting, gpu target.Arch) []string {
	b := &builder{Request: request, Setting: setting}
	flags := slices.Concat(b.userSearch(), b.userMacros(), b.commonWarningFlags())
	if gpu != (target.Arch{}) {
		return append(flags, b.nvptxFlags(gpu)...)
	}
	return append(flags, b.openCLGPUFlags()...)
}

// OverridePass compiles a user's override in CUDA to unoptimised IR, in the work directory.
func OverridePass(request options.Request, setting Setting, gpu target.Arch, file, includeDir string) Pass {
	b := &builder{Request: request, Setting: setting, stems: map[string]int{}}
	b.Device.Debug, b.Device.LineInfo = false, false
	u := b.newUnit(options.Input{Path: file, Kind: options.KindCUDA})
	whole := b.devicePass(u, gpu)
	return Pass{
		Clang: whole.Clang, GPU: gpu, Flags: whole.Flags, Macros: whole.Macros, Prelude: whole.Prelude, Forced: whole.Forced,
		Search: append(whole.Search, "-isystem", includeDir), FlagsMaySearch: whole.FlagsMaySearch,
		Emit: []string{"-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes"}, StopsAtIR: true,
		Source: file, Output: u.work + ".ll", Depfile: u.work + ".d",
	}
}
