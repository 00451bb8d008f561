package plan

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"warpcc/internal/compile/opencl"
	"warpcc/internal/options"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

const disableOptimizer = "-cl-opt-disable"

// OpenCLSetting is what only OpenCL C needs. For NVPTX, Setting.Codes holds the one GPU.
type OpenCLSetting struct {
	Triple  target.DeviceTriple // empty unless the inputs are OpenCL C
	AMDGPU  string              // such as gfx90a
	Library string
	Libclc  string // empty if it is not installed, as is Linker
	Linker  string
}

// ResolveBuiltins checks that a kernel's linked IR has every function, and readies it for the back end.
type ResolveBuiltins struct {
	Input, Output string
	Linked        opencl.Linked
}

func (r ResolveBuiltins) String() string {
	return builtIn("resolve-builtins", []string{r.Input}, r.Output)
}

func (b *builder) planOpenCL() error {
	switch {
	case b.Mode == options.ModePreprocess:
		return b.planPreprocess()
	case b.Mode == options.ModeDependencies:
		return b.planDependencies()
	case b.Driver.Run || b.Link.Shared || b.Device.Relocatable || b.Device.Extensible:
		return errors.New("OpenCL C is compiled to one whole module for a host program to load: -run, -shared, -rdc, -dlink and -ewp do not apply")
	}
	suffix, err := b.openCLSuffix()
	if err != nil {
		return err
	}
	return b.forEachInput(func(u unit) error {
		module, depfile := b.linkOpenCL(u)
		result := b.result(u.stem + suffix)
		b.publish([]string{b.generateOpenCL(u, module, suffix)}, choose(b.Output == "-", "", result))
		b.addRule(u, result, depfile)
		return nil
	})
}

// openCLSuffix says what the mode makes for the target.
func (b *builder) openCLSuffix() (string, error) {
	tools := b.OpenCLTools
	made := map[options.Mode]string{options.ModeLink: ".spv", options.ModeCompile: ".spv", options.ModeAssembly: ".spvasm"}
	choices := "-c for a binary or -S for assembly"
	switch tools.Triple {
	case target.NVPTX:
		made = map[options.Mode]string{options.ModeLink: ".ptx", options.ModePTX: ".ptx", options.ModeAssembly: ".ptx",
			options.ModeCompile: ".cubin", options.ModeCubin: ".cubin", options.ModeFatbin: ".fatbin"}
		choices = "-ptx, -cubin or -fatbin"
	case target.AMDGPU:
		made = map[options.Mode]string{options.ModeLink: ".hsaco", options.ModeCompile: ".hsaco", options.ModeAssembly: ".s"}
	case target.SPIRV:
	}
	switch suffix := made[b.Mode]; {
	case suffix == "":
		return "", fmt.Errorf("OpenCL C for %s has no such output; use %s", tools.Triple, choices)
	case suffix == ".hsaco" && tools.Linker == "":
		return "", fmt.Errorf("an AMDGPU code object needs ld.lld; install the package lld-%d, or use -S", b.Toolchain.Clang.Version.Major)
	case tools.Triple == target.NVPTX && suffix != ".ptx" && b.Toolchain.CUDA.Ptxas == "":
		return "", errors.New("machine code for an NVIDIA GPU needs a CUDA toolkit; run 'warpcc setup', or use -ptx")
	case suffix == ".cubin" && len(b.Codes[0].Cubins) != 1:
		return "", fmt.Errorf("a cubin needs one real architecture, such as -arch=%s", b.Codes[0].Virtual.Real())
	default:
		return suffix, nil
	}
}

// linkOpenCL plans a source's IR with the libraries in it, and returns that and the depfile, if any.
func (b *builder) linkOpenCL(u unit) (module string, depfile []string) {
	tools, libdevice := b.OpenCLTools, b.Toolchain.CUDA.Libdevice
	linked, module := u.work+".linked.ll", u.work+".ll"
	// A request for remarks that match nothing records the calls' places without debug information.
	command := b.openCLFrontEnd().With("-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", "-Rpass=^$", "-Wno-linker-warnings")
	// Each library supplies what the earlier ones lack or call.
	for _, library := range []string{tools.Library, tools.Libclc, libdevice} {
		command = command.With(when(library != "", frontEnd("-mlink-builtin-bitcode", library)...)...)
	}
	if b.Dependencies.WithCompile {
		depfile = []string{u.work + ".device.d"}
		command = command.With(choose(b.Dependencies.SkipSystem, "-MMD", "-MD"), "-MF", depfile[0])
	}
	b.addTool("clang front end", command.With(u.Path, "-o", linked), []string{u.Path}, append([]string{linked}, depfile...)...)
	b.add("resolve builtins", ResolveBuiltins{Input: linked, Output: module, Linked: opencl.Linked{
		Triple: tools.Triple, ClangMajor: b.Toolchain.Clang.Version.Major, HasLibclc: tools.Libclc != "", HasLibdevice: libdevice != "",
	}}, []string{linked}, module)
	return module, depfile
}

// generateOpenCL plans the way from IR to a file with the given suffix, and returns that file.
func (b *builder) generateOpenCL(u unit, module, suffix string) string {
	flag, code := "-S", u.work+".out"+suffix
	switch suffix {
	case ".spv":
		flag = "-c"
	case ".hsaco":
		flag, code = "-c", u.work+".o"
	case ".cubin", ".fatbin":
		code = u.work + ".ptx"
	}
	b.addTool("clang back end", b.openCLBackEnd().With(flag, "-x", "ir", module, "-o", code), []string{module}, code)
	switch suffix {
	case ".hsaco":
		object := u.work + ".out.hsaco"
		b.addTool("ld.lld", run.New(b.OpenCLTools.Linker, []string{"-shared", "--no-undefined", code, "-o", object}), []string{code}, object)
		return object
	case ".cubin", ".fatbin":
		u.Input = options.Input{Path: code, Kind: options.KindPTX}
		images := b.compileDevice(u, b.Codes, false).images
		if suffix == ".fatbin" {
			return b.packFatbin(u, images)
		}
		return images[0].file
	}
	return code
}

func (b *builder) preprocessOpenCL(u unit, flag, suffix string) []string {
	file := u.work + ".device" + suffix
	b.addTool("preprocess "+u.Path, b.openCLFrontEnd().With(flag, u.Path, "-o", file), []string{u.Path}, file)
	return []string{file}
}

func (b *builder) openCLClang() run.Command {
	return run.New(b.Toolchain.Clang.Path,
		[]string{"--no-default-config", "-Qunused-arguments", "-fcolor-diagnostics", "--target=" + string(b.OpenCLTools.Triple), "-nogpulib"},
		b.openCLGPUFlags(), b.commonWarningFlags())
}

func (b *builder) openCLGPUFlags() []string {
	switch b.OpenCLTools.Triple {
	case target.NVPTX:
		return b.nvptxFlags(b.Codes[0].Virtual)
	case target.AMDGPU:
		return []string{"-mcpu=" + b.OpenCLTools.AMDGPU}
	default:
		return nil
	}
}

// nvptxFlags name a GPU to Clang outside CUDA mode.
func (b *builder) nvptxFlags(gpu target.Arch) []string {
	version := min(b.Toolchain.Clang.MaxPTX, b.Toolchain.CUDA.MaxPTX)
	return []string{"-march=" + b.frontEndGPU(gpu).Real(), "--cuda-feature=+ptx" + strconv.Itoa(version)}
}

func (b *builder) openCLFrontEnd() run.Command {
	isSPIRV := b.OpenCLTools.Triple == target.SPIRV
	return b.openCLClang().With(slices.Concat(
		// Only the back end optimises. Under -O0 the front end would drop the bodies of "inline" functions.
		[]string{"-x", "cl", "-nostdlibinc", "-D__WARPCC__", "-O3"},
		when(!isSPIRV, frontEnd("-cl-ext=+cl_khr_fp16,+cl_khr_int64_base_atomics,+cl_khr_int64_extended_atomics")...),
		b.openCLDebugFlags(),
		// Clang's own -cl-denorms-are-zero acts on AMDGPU alone.
		when(b.openCLFlushes(), "-cl-denorms-are-zero", "-Xclang", "-fdenormal-fp-math-f32=preserve-sign"),
		when(!b.Device.FuseMultiplyAdd, "-ffp-contract=off"),
		when(b.Warnings.Brief, "-fno-caret-diagnostics"),
		slices.DeleteFunc(slices.Clone(b.OpenCL.Flags), func(flag string) bool { return flag == disableOptimizer }),
		b.Host.Flags, b.userSearch(), b.userMacros(), prefixed("-include", b.Preprocessor.PreIncludes))...)
}

func (b *builder) openCLFlushes() bool {
	return b.Device.FlushToZero || slices.Contains(b.OpenCL.Flags, "-cl-denorms-are-zero")
}

func (b *builder) openCLDebugFlags() []string {
	switch {
	case b.fullDeviceDebug():
		return []string{"-g", "--cuda-noopt-device-debug"}
	case b.Device.Debug || b.Host.Debug:
		return []string{"-g"} // for NVPTX Clang cuts this down to lines, which is all that ptxas takes in optimised code
	case b.Device.LineInfo:
		return []string{"-gline-tables-only"}
	default:
		return []string{"-fdebug-compilation-dir=."} // messages then name files as the user did
	}
}

// openCLOptimization follows -O, since there is no host code for it to mean.
func (b *builder) openCLOptimization() string {
	if b.fullDeviceDebug() || slices.Contains(b.OpenCL.Flags, disableOptimizer) {
		return "-O0"
	}
	return "-O" + cmp.Or(b.Host.Optimize, "3")
}

func (b *builder) openCLBackEnd() run.Command {
	command := b.openCLClang().With("-Wno-override-module")
	switch b.OpenCLTools.Triple {
	case target.SPIRV:
		// The consumer optimises. LLVM's own passes leave types and intrinsics that SPIR-V lacks.
		return command.With("-O0")
	case target.NVPTX:
		command = command.With(b.nvptxMathFlags()...).With(when(b.openCLFlushes(), backEnd("-nvvm-reflect-add=__CUDA_FTZ=1")...)...)
		command = command.With(when(b.Device.Debug || b.Host.Debug || b.Device.LineInfo, plainAssembly)...)
		command = command.With(backEnd("-disable-nvptx-load-store-vectorizer")...) // for the faults in plugin/lower/mixed_strides.cpp
	case target.AMDGPU:
		command = command.With(backEnd("-amdgpu-load-store-vectorizer=false")...) // likewise
		// That pass knows OpenCL's builtins by name, and would replace a call before the override is inlined.
		command = command.With(when(len(b.Device.Libraries) > 0, backEnd("-amdgpu-simplify-libcall=false")...)...)
	}
	return command.With(b.openCLOptimization())
}

// nvptxMathFlags choose division and square roots, which this back end does not take from the IR.
func (b *builder) nvptxMathFlags() []string {
	cuda, flags := *b, b.OpenCL.Flags
	if slices.Contains(flags, "-cl-fp32-correctly-rounded-divide-sqrt") {
		cuda.Device.PreciseDivision, cuda.Device.PreciseSqrt = true, true
	} else if slices.Contains(flags, "-cl-fast-relaxed-math") || slices.Contains(flags, "-cl-unsafe-math-optimizations") {
		cuda.Device.PreciseDivision, cuda.Device.PreciseSqrt = false, false
	}
	return cuda.precisionFlags()
}
