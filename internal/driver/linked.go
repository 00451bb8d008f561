package driver

import (
	"fmt"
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
	for _, library := range request.Link.Libraries {
		name, exact := strings.CutPrefix(library, ":")
		if !exact {
			name = "lib" + name + ".a"
		}
		for _, dir := range append(slices.Clip(request.Link.LibraryDirs), toolkitLibraries) {
			if path := paths.From(dir, name); cache.StampOf(path).Exists() {
				files = append(files, path)
				break
			}
		}
	}
	return slices.DeleteFunc(files, func(path string) bool {
		return filepath.Base(path) == "libcudadevrt.a" || filepath.Base(path) == "libcudart_static.a"
	})
}
