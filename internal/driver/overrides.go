package driver

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/compile/devicelib"
	"warpcc/internal/format/depfile"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
	"warpcc/internal/toolchain/resource"
)

// gatherOverrides builds a device library for each GPU if a CUDA compile has --device-lib.
// Otherwise libdevice serves alone, and the compile pays nothing.
func (d Driver) gatherOverrides(ctx context.Context, request options.Request, setting plan.Setting) (plan.Overrides, error) {
	isCUDA := func(input options.Input) bool { return input.Kind == options.KindCUDA }
	if err := checkCUDATriple(request.OpenCL.Triple); err != nil {
		return plan.Overrides{}, err
	}
	if len(request.Device.Libraries) == 0 || !slices.ContainsFunc(request.Inputs, isCUDA) {
		return plan.Overrides{}, nil
	}
	var specs []devicelib.Spec
	for _, code := range setting.Codes {
		specs = append(specs, d.cudaLibrary(request, setting, code.Virtual))
	}
	libraries, err := d.buildLibraries(ctx, request, specs...)
	if err != nil {
		return plan.Overrides{}, err
	}
	overrides := plan.Overrides{Libraries: map[target.Arch]plan.DeviceLibrary{}}
	for i, library := range libraries {
		wide, err := devicelib.Build(ctx, devicelib.Spec{Clang: specs[i].Clang, Triple: target.NVPTX, Parts: []devicelib.Part{devicelib.Wide}, Ahead: library.Path})
		if err != nil {
			return plan.Overrides{}, err
		}
		overrides.Libraries[setting.Codes[i].Virtual] = plan.DeviceLibrary{Math: library.Path, Wide: wide.Path}
		overrides.Inputs = append(overrides.Inputs, library.Inputs...)
	}
	if request.Mode == options.ModePreprocess {
		overrides.Markers, err = writeMarkers(ctx, libraries)
	}
	return overrides, err
}

func checkCUDATriple(text string) error {
	triple, err := target.ChooseDeviceTriple(text, "")
	if err == nil && triple != target.NVPTX {
		return fmt.Errorf("--device-triple=%s is for OpenCL C; CUDA is compiled for %s", text, target.NVPTX)
	}
	return err
}

// writeMarkers lets a compiler cache see an edit to an override: it hashes the output of -E and the
// files that the line markers there name.
func writeMarkers(ctx context.Context, libraries []devicelib.Library) (string, error) {
	const kind, name = "devicelib-markers", "markers.ii"
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`)
	var text strings.Builder
	for _, library := range libraries {
		for _, file := range library.Inputs {
			fmt.Fprintf(&text, "# 1 \"%s\"\n", escape.Replace(file))
		}
		// Not a marker, since ccache stores nothing if such a file is newer than the compile.
		fmt.Fprintf(&text, "#pragma warpcc library \"%s\"\n", escape.Replace(library.Path))
	}
	dir, err := resource.Ensure(ctx, cache.NewKey(kind).Add("text", text.String()).Key(), func(dir string) error {
		return os.WriteFile(filepath.Join(dir, name), []byte(text.String()), 0o666)
	})
	return filepath.Join(dir, name), err
}

// Library builds every part of a target's device library, with the request's overrides.
func (d Driver) Library(ctx context.Context, request options.Request, triple target.DeviceTriple) (devicelib.Library, error) {
	setting, spec, err := d.gatherTarget(ctx, request, triple)
	if err != nil {
		return devicelib.Library{}, err
	}
	if triple == target.NVPTX && setting.Toolchain.CUDA.Root != "" {
		spec.CompileCUDA = func(ctx context.Context, file, includeDir string) (devicelib.Compiled, error) {
			asCUDA := request
			asCUDA.Inputs, asCUDA.Device.Libraries = []options.Input{{Path: file, Kind: options.KindCUDA}}, nil
			cuda, err := d.gather(ctx, asCUDA)
			if err != nil {
				return devicelib.Compiled{}, err
			}
			return d.cudaLibrary(asCUDA, cuda, setting.Codes[0].Virtual).CompileCUDA(ctx, file, includeDir)
		}
	}
	spec.Parts = devicelib.Parts(triple)
	libraries, err := d.buildLibraries(ctx, request, spec)
	if err != nil {
		return devicelib.Library{}, err
	}
	return libraries[0], nil
}

func (d Driver) cudaLibrary(request options.Request, setting plan.Setting, gpu target.Arch) devicelib.Spec {
	return devicelib.Spec{
		Clang: setting.Toolchain.Clang, Triple: target.NVPTX, Parts: []devicelib.Part{devicelib.CUDA},
		Overrides: request.Device.Libraries, OverrideFlags: plan.OverrideFlags(request, setting, gpu),
		CompileCUDA: func(ctx context.Context, file, includeDir string) (devicelib.Compiled, error) {
			work, err := newWorkspace(options.Request{})
			if err != nil {
				return devicelib.Compiled{}, err
			}
			defer work.remove()
			setting.WorkDir = work.files
			return d.newExecution(request, setting, work).compileOverride(ctx, plan.OverridePass(request, setting, gpu, file, includeDir))
		},
	}
}

func (e *execution) compileOverride(ctx context.Context, pass plan.Pass) (devicelib.Compiled, error) {
	result, err := e.passes.Whole(ctx, pass)
	compiled := devicelib.Compiled{Messages: result.Messages}
	if err != nil {
		return compiled, err
	}
	text, textErr := os.ReadFile(pass.Output)
	rule, ruleErr := os.ReadFile(pass.Depfile)
	compiled.Text, compiled.Headers = string(text), depfile.Parse(string(rule))
	return compiled, errors.Join(textErr, ruleErr)
}

// buildLibraries prints each message about the users' files once, however many GPUs there are.
func (d Driver) buildLibraries(ctx context.Context, request options.Request, specs ...devicelib.Spec) ([]devicelib.Library, error) {
	printer := diag.NewPrinter(d.Stderr, d.wantsColor(request.Host.Flags))
	idle := slices.Clone(request.Device.Libraries)
	var libraries []devicelib.Library
	for _, spec := range specs {
		library, err := devicelib.Build(ctx, spec)
		printer.Print(library.Messages)
		if _, ran := errors.AsType[*run.ExitError](err); ran && slices.ContainsFunc(library.Messages, diag.Message.IsError) {
			return nil, ErrReported
		}
		if err != nil {
			return nil, err
		}
		idle = slices.DeleteFunc(idle, func(file string) bool { return !slices.Contains(library.Idle, file) })
		libraries = append(libraries, library)
	}
	for _, file := range idle {
		text := fmt.Sprintf("--device-lib=%s overrides nothing: for this target it defines no device function that is neither static nor inline", file)
		switch {
		case request.Warnings.Disabled:
		case request.Warnings.AreErrors:
			return nil, errors.New(text)
		default:
			d.Warn(text)
		}
	}
	return libraries, nil
}
