package driver

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/format/object"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/paths"
)

// surveyLinkedFiles looks at the device code in the objects and libraries of a link.
func surveyLinkedFiles(request options.Request, setting *plan.Setting) {
	files := linkedFiles(request, setting.Toolchain.CUDA.LibraryDir)
	setting.RelocatableInputs = request.Mode == options.ModeLink && slices.ContainsFunc(files, object.MayNeedDeviceLink)
	setting.LTOInputs = request.Link.DeviceLTO && slices.ContainsFunc(files, object.MayHoldLTO)
	if request.Link.DeviceLTO && request.Mode.Links() && !request.Link.SkipDeviceLink {
		setting.LinkedFiles = surveyModules(request, files, setting.Toolchain.CUDA.LibraryDir)
	}
	if request.Host.Stdlib != options.MSVC || !request.Mode.Links() {
		return
	}
	libraries := linkedLibraries(request, "")
	setting.DeviceLibraries = slices.DeleteFunc(libraries, func(path string) bool { return isRuntime(path) || !object.MayNeedDeviceLink(path) })
	if !request.Link.NoDeviceRuntime {
		setting.WindowsDeviceRuntime = findLibrary(request, "cudadevrt", "")
	}
}

// checkLinkedFiles refuses a damaged file before any tool sees it.
func checkLinkedFiles(request options.Request, setting plan.Setting) error {
	for _, path := range linkedFiles(request, setting.Toolchain.CUDA.LibraryDir) {
		if err := object.Check(path); err != nil {
			return fmt.Errorf("cannot use %s: %w", path, err)
		}
	}
	return nil
}

// linkedFiles are those that nvlink would read, less the runtimes, which ask for no device link themselves.
func linkedFiles(request options.Request, toolkitLibraries string) (files []string) {
	for _, input := range request.Inputs {
		if slices.Contains([]options.Kind{options.KindObject, options.KindArchive, options.KindFatbin, options.KindCubin}, input.Kind) {
			files = append(files, input.Path)
		}
	}
	if !request.Mode.Links() {
		return files
	}
	return slices.DeleteFunc(append(files, linkedLibraries(request, toolkitLibraries)...), isRuntime)
}

func isRuntime(path string) bool {
	return slices.Contains([]string{"libcudadevrt.a", "libcudart_static.a", "cudadevrt.lib", "cudart_static.lib"}, filepath.Base(path))
}

func linkedLibraries(request options.Request, toolkitLibraries string) (files []string) {
	for _, library := range request.Link.Libraries {
		if path := findLibrary(request, library, toolkitLibraries); path != "" && !slices.Contains(files, path) {
			files = append(files, path)
		}
	}
	return files
}

// findLibrary gives the static library that the linker would take for a -l, or "".
func findLibrary(request options.Request, library, toolkitLibraries string) string {
	name, exact := strings.CutPrefix(library, ":")
	dirs := append(slices.Clip(request.Link.LibraryDirs), toolkitLibraries)
	if request.Host.Stdlib == options.MSVC {
		name = strings.TrimSuffix(library, ".lib") + ".lib"
		dirs = slices.Concat([]string{""}, request.Link.LibraryDirs, strings.Split(os.Getenv("LIB"), ";"))
	} else if !exact {
		name = "lib" + name + ".a"
	}
	for _, dir := range dirs {
		if path := paths.From(dir, name); cache.StampOf(path).Exists() {
			return path
		}
	}
	return ""
}
