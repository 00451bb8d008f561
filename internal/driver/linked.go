package driver

import (
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/format/object"
	"warpcc/internal/options"
	"warpcc/internal/plan"
)

// surveyLinkedFiles looks at the device code in the objects and libraries of a link.
func surveyLinkedFiles(request options.Request, setting *plan.Setting) {
	files := linkedFiles(request, setting.Toolchain.CUDA.LibraryDir)
	setting.RelocatableInputs = request.Mode == options.ModeLink && slices.ContainsFunc(files, object.MayNeedDeviceLink)
	setting.LTOInputs = request.Link.DeviceLTO && slices.ContainsFunc(files, object.MayHoldLTO)
}

// linkedFiles are where nvlink would look, less the runtimes, which ask for no device link themselves.
func linkedFiles(request options.Request, toolkitLibraries string) (files []string) {
	for _, input := range request.Inputs {
		if input.Kind == options.KindObject || input.Kind == options.KindArchive || input.Kind == options.KindFatbin {
			files = append(files, input.Path)
		}
	}
	for _, library := range request.Link.Libraries {
		name, exact := strings.CutPrefix(library, ":")
		if !exact {
			name = "lib" + name + ".a"
		}
		for _, dir := range append(slices.Clip(request.Link.LibraryDirs), toolkitLibraries) {
			files = append(files, filepath.Join(dir, name))
		}
	}
	return slices.DeleteFunc(files, func(path string) bool {
		return filepath.Base(path) == "libcudadevrt.a" || filepath.Base(path) == "libcudart_static.a"
	})
}
