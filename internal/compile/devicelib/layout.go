package devicelib

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"warpcc/internal/target"
)

// Part is a piece of the library that is built on its own, so that a compile waits only for what
// it uses.
type Part string

// The parts.
const (
	OpenCL Part = "opencl" // the math functions and OpenCL C's names for them
	CUDA   Part = "cuda"   // the math functions and libdevice's names for them
	Wide   Part = "wide"   // __float128, long double and __int128
)

// The directories of device/lib, apart from the targets' own.
const (
	coreLayer = "core"
	wideDir   = "wide"
)

// backEnd is what the library needs to know about a target.
type backEnd struct {
	layer string // the directory of its overrides
	parts []Part
	flags []string // keep the bitcode free of any one GPU's properties
}

func backEndOf(triple target.DeviceTriple) backEnd {
	switch triple {
	case target.NVPTX:
		// Reflection is left for the user's compile, which knows the GPU.
		return backEnd{"nvptx", []Part{OpenCL, CUDA, Wide}, []string{"-mllvm", "-nvvm-reflect-enable=false"}}
	case target.AMDGPU:
		// LLVM would turn the library's own calls to ldexp into instructions, out of an override's reach.
		return backEnd{"amdgpu", []Part{OpenCL}, []string{"-Xclang", "-mcode-object-version=none", "-mllvm", "-amdgpu-simplify-libcall=false"}}
	default:
		return backEnd{"spirv", []Part{OpenCL}, nil}
	}
}

// Parts lists the parts that exist for a target.
func Parts(triple target.DeviceTriple) []Part { return backEndOf(triple).parts }

// layer is a directory of sources.
type layer struct {
	name      string
	overrides bool // it replaces functions of the earlier layers and adds none
}

// layers lists a part's layers, from the lowest priority to the highest.
func (p Part) layers(triple target.DeviceTriple) []layer {
	public := string(p)
	if p == Wide {
		public = string(CUDA)
	}
	return []layer{{name: coreLayer}, {name: public}, {name: backEndOf(triple).layer, overrides: true}}
}

// holds reports whether a file can affect this part.
func (p Part) holds(file string) bool {
	_, below, _ := strings.Cut(file, "/")
	isWide := strings.HasPrefix(below, wideDir+"/")
	if isSource(file) {
		return isWide == (p == Wide)
	}
	return !isWide || p == Wide
}

func isSource(file string) bool { return slices.Contains([]string{".cpp", ".cl"}, path.Ext(file)) }

// files lists, in order, the sources and headers of this part in a layer.
func (p Part) files(tree fs.FS, in layer) ([]string, error) {
	var files []string
	err := fs.WalkDir(tree, ".", func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.HasPrefix(file, in.name+"/") && p.holds(file) {
			files = append(files, file)
		}
		return err
	})
	return files, err
}
