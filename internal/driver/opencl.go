package driver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"warpcc/internal/compile/devicelib"
	"warpcc/internal/compile/opencl"
	"warpcc/internal/format/ir"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/output"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

const defaultGPUWithoutToolkit = 75

func isOpenCL(input options.Input) bool { return input.Kind == options.KindOpenCL }

// gatherOpenCL is gather for OpenCL C.
func (d Driver) gatherOpenCL(ctx context.Context, request options.Request) (plan.Setting, error) {
	if i := slices.IndexFunc(request.Inputs, func(input options.Input) bool { return !isOpenCL(input) }); i >= 0 {
		return plan.Setting{}, fmt.Errorf("OpenCL C cannot be compiled together with %s; give each a command of its own", request.Inputs[i].Path)
	}
	triple, err := target.ChooseDeviceTriple(request.OpenCL.Triple, request.OpenCL.GPU)
	if err != nil {
		return plan.Setting{}, err
	}
	setting, spec, err := d.gatherTarget(ctx, request, triple)
	if err != nil {
		return setting, err
	}
	libraries, err := d.buildLibraries(ctx, request, spec)
	if err != nil {
		return setting, err
	}
	setting.Overrides.Inputs = libraries[0].Inputs
	tools := &setting.OpenCLTools
	tools.Library, tools.Libclc, tools.Linker = libraries[0].Path, opencl.FindLibclc(spec.Clang, triple), opencl.FindLinker(spec.Clang)
	return setting, nil
}

// gatherTarget needs no host compiler, and uses a CUDA toolkit only for NVPTX and only if there is one.
func (d Driver) gatherTarget(ctx context.Context, request options.Request, triple target.DeviceTriple) (setting plan.Setting, spec devicelib.Spec, err error) {
	setting.Color, setting.OpenCLTools.Triple = d.wantsColor(request.Host.Flags), triple
	if setting.Toolchain.Clang, err = toolchain.FindClang(ctx, d.Cache); err != nil {
		return setting, spec, err
	}
	selection, gpu := request.Device.Selection, request.OpenCL.GPU
	switch {
	case triple == target.NVPTX:
		request.Device.Selection.Arch = gpu
		err = d.gatherNVIDIA(ctx, request, &setting)
	case len(selection.Gencodes)+len(selection.Codes) > 0:
		err = fmt.Errorf("-gencode and -code name NVIDIA GPUs, and do not apply to %s", triple)
	case triple == target.AMDGPU:
		setting.OpenCLTools.AMDGPU = cmp.Or(gpu, target.DefaultAMDGPU)
	}
	if err != nil {
		return setting, spec, err
	}
	return setting, devicelib.Spec{
		Clang: setting.Toolchain.Clang, Triple: triple, Parts: []devicelib.Part{devicelib.OpenCL},
		Overrides: request.Device.Libraries, OverrideFlags: plan.OverrideFlags(request, setting, target.Arch{}),
	}, nil
}

func (d Driver) gatherNVIDIA(ctx context.Context, request options.Request, setting *plan.Setting) error {
	clang := setting.Toolchain.Clang
	cuda, err := toolchain.FindCUDA(ctx, d.Cache)
	if _, missing := errors.AsType[*toolchain.NotFoundError](err); missing {
		cuda = toolchain.CUDA{GPUs: clang.GPUs, DefaultGPU: target.Arch{Number: defaultGPUWithoutToolkit}, MaxPTX: clang.MaxPTX}
	} else if err != nil {
		return err
	}
	codes, err := d.resolveGPUs(ctx, request, cuda)
	if err != nil {
		return err
	}
	setting.Toolchain.CUDA = cuda
	setting.Codes = slices.DeleteFunc(codes, func(code target.Code) bool { return code.Implied })
	if len(setting.Codes) > 1 {
		return errors.New("OpenCL C is compiled for one GPU architecture at a time")
	}
	return nil
}

func resolveBuiltins(action plan.ResolveBuiltins) ([]diag.Message, error) {
	text, err := os.ReadFile(action.Input)
	if err != nil {
		return nil, err
	}
	module, err := ir.Parse(string(text))
	if err != nil {
		return nil, err
	}
	if messages := opencl.Resolve(module, action.Linked); len(messages) > 0 {
		return messages, ErrReported
	}
	return nil, output.WriteBytes(action.Output, module.Bytes())
}
