package driver

import (
	"fmt"
	"io"
	"os"
	"slices"

	"warpcc/internal/format/lto"
	"warpcc/internal/format/object"
	"warpcc/internal/options"
	"warpcc/internal/plan"
	"warpcc/internal/sys/output"
)

// surveyModules lists the files of a link that have relocatable device code. Like nvlink, it takes a library once
// however often it is named.
func surveyModules(request options.Request, paths []string, toolkitLibraries string) (files []plan.LinkedFile) {
	for _, path := range paths {
		at := slices.IndexFunc(files, func(file plan.LinkedFile) bool { return file.IsArchive && isSameFile(file.Paths[0], path) })
		if at >= 0 {
			files[at].Paths = append(files[at].Paths, path)
		} else if object.MayNeedDeviceLink(path) {
			file := plan.LinkedFile{Paths: []string{path}}
			file.Objects, file.IsArchive = object.StoredModules(path)
			files = append(files, file)
		}
	}
	for _, library := range request.Link.Libraries {
		path := findLibrary(request, library, toolkitLibraries)
		if at := slices.IndexFunc(files, func(file plan.LinkedFile) bool { return slices.Contains(file.Paths, path) }); at >= 0 {
			files[at].Libraries = append(files[at].Libraries, library)
		}
	}
	return files
}

func isSameFile(one, other string) bool {
	first, err := os.Stat(one)
	second, otherErr := os.Stat(other)
	return err == nil && otherErr == nil && os.SameFile(first, second)
}

func holdsModules(file plan.LinkedFile) bool {
	return slices.ContainsFunc(file.Objects, func(header lto.Header) bool { return len(header.Modules) > 0 })
}

func withBitcode(host []byte, stored plan.Bitcode, fatbin string) ([]byte, error) {
	if len(stored.Files) == 0 {
		return host, nil
	}
	code, err := os.Stat(fatbin)
	if err != nil {
		return nil, err
	}
	stored.Header.FatbinSize = code.Size()
	modules := make([][]byte, len(stored.Files))
	for i, file := range stored.Files {
		if modules[i], err = os.ReadFile(file); err != nil {
			return nil, err
		}
	}
	section, err := lto.Encode(stored.Header, modules)
	return object.AddBitcode(host, section), err
}

func takeModules(action plan.TakeModules) error {
	return cannotUse(action.Input, object.TakeModules(action.Input, action.Modules, func(module object.Taken, bitcode []byte) error {
		return output.WriteBytes(module.Bitcode, bitcode)
	}))
}

func replaceCode(action plan.ReplaceCode) error {
	return output.Write(action.Output, func(twin io.Writer) error {
		return cannotUse(action.Input, object.ReplaceCode(twin, action.Input, action.Modules))
	})
}

func cannotUse(path string, err error) error {
	if err != nil {
		return fmt.Errorf("cannot use %s: %w", path, err)
	}
	return nil
}
