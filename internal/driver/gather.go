package driver

import (
	"context"
	"os"
	"slices"

	"warpcc/internal/compile/devicelib"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
	"warpcc/internal/toolchain/resource"
)

// gather asks the machine for all that planning needs.
func (d Driver) gather(ctx context.Context, request options.Request) (setting plan.Setting, err error) {
	if slices.ContainsFunc(request.Inputs, isOpenCL) {
		return d.gatherOpenCL(ctx, request)
	}
	setting.Color = d.wantsColor(request.Host.Flags)
	setting.LibraryPath = os.Getenv("LD_LIBRARY_PATH")
	if setting.CurrentDir, err = os.Getwd(); err != nil {
		return setting, err
	}
	wish := toolchain.WishOf(request.Host)
	if setting.Toolchain, err = toolchain.Find(ctx, d.Cache, wish); err != nil {
		return setting, err
	}
	if setting.Toolchain.Host, err = resource.LibcxxCompilers(ctx, setting.Toolchain.Host); err != nil {
		return setting, err
	}
	if setting.Toolchain.CUDA, err = resource.Linkable(ctx, setting.Toolchain.CUDA); err != nil {
		return setting, err
	}
	if request.Host.Stdlib == options.MSVC && request.Mode == options.ModeLink {
		if setting.Toolchain.Host.LinkFlags, err = resource.WindowsLinker(ctx, setting.Toolchain.Clang); err != nil {
			return setting, err
		}
	}
	surveyLinkedFiles(request, &setting)
	if setting.Codes, err = d.resolveGPUs(ctx, request, setting.Toolchain.CUDA); err != nil {
		return setting, err
	}
	if setting.Headers, err = resource.Headers(ctx); err != nil {
		return setting, err
	}
	if slices.ContainsFunc(request.Inputs, func(input options.Input) bool { return input.Kind == options.KindCUDA }) ||
		slices.ContainsFunc(setting.LinkedFiles, holdsModules) {
		if setting.Plugin, err = resource.Plugin(ctx, setting.Toolchain.Clang, d.Stderr); err != nil {
			return setting, err
		}
		setting.Library, err = deviceLibrary(ctx, setting.Toolchain.Clang)
	}
	return setting, err
}

func deviceLibrary(ctx context.Context, clang toolchain.Clang) (plan.DeviceLibrary, error) {
	math, err := devicelib.BuildPart(ctx, clang, target.NVPTX, devicelib.CUDA)
	if err != nil {
		return plan.DeviceLibrary{}, err
	}
	wide, err := devicelib.BuildPart(ctx, clang, target.NVPTX, devicelib.Wide)
	return plan.DeviceLibrary{Math: math, Wide: wide}, err
}

func (d Driver) resolveGPUs(ctx context.Context, request options.Request, cuda toolchain.CUDA) ([]target.Code, error) {
	toolkit := target.Toolkit{GPUs: cuda.GPUs, Default: cuda.DefaultGPU}
	if request.Device.Selection.NeedsNative() {
		toolkit.Native = cuda.NativeGPUs(ctx)
	}
	codes, warnings, err := request.Device.Selection.Resolve(toolkit)
	if !request.Warnings.Disabled {
		d.Warn(warnings...)
	}
	if err != nil {
		return nil, RefusalError{err}
	}
	return codes, nil
}

// wantsColor lets the last flag about colour overrule the terminal, as builds under Ninja ask.
func (d Driver) wantsColor(hostFlags []string) bool {
	for _, flag := range slices.Backward(hostFlags) {
		switch flag {
		case "-fdiagnostics-color", "-fdiagnostics-color=always", "-fcolor-diagnostics":
			return true
		case "-fno-diagnostics-color", "-fdiagnostics-color=never", "-fno-color-diagnostics":
			return false
		}
	}
	return d.Terminal
}
