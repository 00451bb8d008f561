package plan

import (
	"slices"
	"strings"

	"warpcc/internal/compile/lower"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// Lowering is the detour that a GPU's pass takes through internal/compile/lower, if its module needs it.
type Lowering struct {
	IR, Lowered string // the module before and after; empty in the host pass
	Always      bool   // without the plugin nothing says which modules need it, and the pass's output is IR
	StopAtIR    bool   // the back end only optimises
	Options     lower.Options
	GPU         target.Arch // as Clang knows it
	Libdevice   string
}

func (b *builder) lowering(u unit, gpu target.Arch) Lowering {
	stem := u.work + "." + gpu.Virtual()
	return Lowering{
		IR:      stem + ".front.ll",
		Lowered: stem + ".lowered.ll",
		Always:  b.Plugin == "",
		Options: lower.Options{
			GPU: gpu, FastLongDouble: b.Device.FastLongDouble, LongDoubleBits: b.longDoubleBits(), FuseMultiplyAdd: b.Device.FuseMultiplyAdd,
		},
		GPU:       b.frontEndGPU(gpu),
		Libdevice: b.Toolchain.CUDA.Libdevice,
	}
}

// frontEndFlags make the pass stop at its IR: always, or where the plugin sees a need.
func (l Lowering) frontEndFlags() []string {
	if l.Always {
		return append([]string{"-emit-llvm"}, frontEnd("-disable-llvm-passes")...)
	}
	return frontEnd(prefixed("-plugin-arg-warpcc_detour", []string{l.IR, strings.Join(lower.Symbols(), ",")})...)
}

// BackEnd compiles the lowered module as the pass itself would have, with some libraries' bitcode.
func (p Pass) BackEnd(libraries ...string) run.Command {
	return run.New(p.Clang,
		[]string{"--no-default-config", "-Qunused-arguments", "-fcolor-diagnostics", "-nogpulib"},
		[]string{"--target=" + string(target.NVPTX), "-march=" + p.Lowering.GPU.Real()},
		backEndFlags(slices.Concat(p.Flags, p.Job)),
		frontEnd(prefixed("-mlink-builtin-bitcode", slices.Concat(libraries, []string{p.Lowering.Libdevice}))...),
		// Without source locations, loops in system headers could not be told from the user's.
		[]string{"-Wno-pass-failed"},
		// Clang's driver adds the first for CUDA. In IR input it ignores -ffp-contract, which the second stands for.
		backEnd("-enable-memcpyopt-without-libcalls"),
		when(p.Lowering.Options.FuseMultiplyAdd, backEnd("-nvptx-fma-level=2")...),
		// Without the module's own denormal mode, the libraries' functions could not be inlined.
		when(slices.Contains(p.Flags, "-fgpu-flush-denormals-to-zero"), frontEnd("-fdenormal-fp-math-f32=preserve-sign")...),
		when(p.Lowering.StopAtIR, "-emit-llvm"),
		[]string{"-S", "-x", "ir", p.Lowering.Lowered, "-o", p.Output})
}

// backEndFlags picks those of a pass's flags that act after the front end.
func backEndFlags(flags []string) (picked []string) {
	for i := 0; i < len(flags); i++ {
		switch flag := flags[i]; {
		case flag == "-Xclang":
			i++
		case flag == "-mllvm" && i+1 < len(flags):
			i++
			picked = append(picked, flag, flags[i])
		case flag == "-w", flag == plainAssembly, hasAnyPrefix(flag, "-O", "-g", "-R", "-Werror", "-Wno-", "--cuda-feature=", "-fpass-plugin=", "-fno-unroll-", "-fno-vectorize", "-fno-slp-"):
			picked = append(picked, flag)
		}
	}
	return picked
}
