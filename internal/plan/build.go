package plan

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"warpcc/internal/options"
	"warpcc/internal/sys/paths"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

// Setting is everything besides the request that a plan depends on.
type Setting struct {
	Toolchain  toolchain.Toolchain
	Codes      []target.Code
	Headers    string // warpcc's own include directory
	Plugin     string // empty if there is no CUDA source, and in a command for an editor
	CurrentDir string
	WorkDir    string // for intermediate files
	Color      bool

	OpenCLTools OpenCLSetting
	Overrides   Overrides
	Library     DeviceLibrary

	// LibraryPath is the value of LD_LIBRARY_PATH, which -run extends.
	LibraryPath string

	// RelocatableInputs is set if an object or library may hold device code that is not yet linked.
	RelocatableInputs bool
	// DeviceLibraries are, for Windows, the files behind -l that hold relocatable device code.
	DeviceLibraries []string
	// WindowsDeviceRuntime is the path of cudadevrt.lib, if the link can find one.
	WindowsDeviceRuntime string
	// LTOInputs is set if, under -dlto, one may hold nvcc's IR. Without any, nvlink warns of that option.
	LTOInputs bool
	// LinkedFiles are, under -dlto, those with relocatable device code.
	LinkedFiles []LinkedFile
}

// DeviceLibrary is the bitcode of those parts of the device library that CUDA code may call.
type DeviceLibrary struct{ Math, Wide string }

type builder struct {
	options.Request
	Setting
	steps   []Step
	scratch []string
	stems   map[string]int // how many inputs have had each name
}

// unit is one input file on its way through the plan.
type unit struct {
	options.Input
	stem string // its name without directory and suffix
	work string // what its intermediate files' paths start with
}

// Build plans a request.
func Build(request options.Request, setting Setting) (Plan, error) {
	b := &builder{Request: request, Setting: setting, stems: map[string]int{}}
	err := b.checkMSVC()
	if err != nil {
		return Plan{}, err
	}
	if b.OpenCLTools.Triple != "" {
		err = b.planOpenCL()
		return Plan{Steps: b.steps}, err
	}
	switch b.Mode {
	case options.ModePreprocess:
		err = b.planPreprocess()
	case options.ModeDependencies:
		err = b.planDependencies()
	case options.ModePTX, options.ModeCubin, options.ModeFatbin:
		err = b.forEachInput(b.planDeviceOnly)
	case options.ModeCompile:
		err = b.forEachInput(b.planObject)
	case options.ModeArchive:
		err = b.planArchive()
	case options.ModeDeviceLink, options.ModeDeviceLinkCubin, options.ModeDeviceLinkFatbin:
		err = b.planDeviceLink()
	case options.ModeLink:
		err = b.planProgram()
	case options.ModeAssembly:
		err = fmt.Errorf("-S is for OpenCL C; for CUDA use -ptx")
	}
	return Plan{Steps: b.steps, Scratch: b.scratch, Warnings: append(b.hostFlagWarnings(), b.staleModuleWarnings()...)}, cmp.Or(err, b.checkHostFlags())
}

func (b *builder) forEachInput(plan func(unit) error) error {
	for _, input := range b.Inputs {
		if err := plan(b.newUnit(input)); err != nil {
			return err
		}
	}
	return nil
}

func (b *builder) newUnit(input options.Input) unit {
	stem := withSuffix(filepath.Base(input.Path), "")
	return unit{Input: input, stem: stem, work: b.workPath(stem)}
}

// workPath keeps the intermediate files of a/k.cu and b/k.cu apart.
func (b *builder) workPath(stem string) string {
	b.stems[stem]++
	if n := b.stems[stem]; n > 1 {
		stem = fmt.Sprintf("%s.%d", stem, n)
	}
	return paths.From(choose(b.WorkDir == ".", "", b.WorkDir), stem)
}

// result is where the user wants a file that has the given name by default.
func (b *builder) result(name string) string { return cmp.Or(b.Output, b.inOutputDir(name)) }

func (b *builder) inOutputDir(name string) string { return paths.From(b.OutputDir, name) }

func (b *builder) add(name string, action Action, inputs []string, outputs ...string) {
	b.steps = append(b.steps, Step{Name: name, Action: action, Inputs: inputs, Outputs: outputs})
}

func (b *builder) addTool(name string, command run.Command, inputs []string, outputs ...string) {
	b.add(name, Tool{Command: command}, inputs, outputs...)
}

func (b *builder) publish(parts []string, output string) {
	action := Publish{Parts: parts, Output: output}
	if b.Mode == options.ModePreprocess {
		action.Epilogue = b.optionsFileMarkers()
	}
	b.add("write "+cmp.Or(output, "output"), action, parts, when(output != "", output)...)
}

func withSuffix(path, suffix string) string {
	return strings.TrimSuffix(path, filepath.Ext(path)) + suffix
}

func (u unit) isSource() bool { return u.Kind == options.KindCUDA || u.hostLanguage() != "" }

func (u unit) unusable(option string) error {
	return fmt.Errorf("%s cannot use %s: it is not the kind of file that this stage reads", option, u.Path)
}
