package options

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"warpcc/internal/target"
)

// finish settles the options that depend on each other, once all have been read.
func (p *parser) finish() error {
	if p.Query != (Query{}) {
		p.Inputs = nil
		return nil
	}
	p.settleArithmetic()
	p.settleDebugging()
	p.takeCudafeWords()
	p.takeCiccWords()
	if len(p.entries) > 0 {
		p.Device.PtxasFlags = append(p.Device.PtxasFlags, "-e="+strings.Join(p.entries, ","))
	}
	if p.Device.ToolsPatch {
		p.Device.PtxasFlags = append(p.Device.PtxasFlags, "--compile-as-tools-patch")
	}
	for _, step := range []func() error{p.settleMSVC, p.takeHostDependencyFlags, p.settleTargets, p.settleMode, p.settleRelocation, p.settleInputs, p.settleOpenCL, p.checkOutputs} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// settleArithmetic lets each explicit choice beat -use_fast_math, whichever came first.
func (p *parser) settleArithmetic() {
	fast := p.Device.FastMath
	p.Device.FlushToZero = orDefault(p.ftz, fast)
	p.Device.PreciseDivision = orDefault(p.preciseDivision, !fast)
	p.Device.PreciseSqrt = orDefault(p.preciseSqrt, !fast)
}

func orDefault(value string, fallback bool) bool { return value == "true" || value == "" && fallback }

func (p *parser) settleDebugging() {
	if p.Device.Debug && p.Device.LineInfo && !p.Device.OptimizeDebug {
		p.warnf("-G overrides -lineinfo")
		p.Device.LineInfo = false
	}
	if name := p.deviceTrace; name != "" && p.Driver.TimeTrace == "" {
		if name == "-" {
			name = cmp.Or(p.Output, "trace")
		}
		p.Driver.TimeTrace = strings.TrimSuffix(name, ".json") + ".json"
	}
}

func (p *parser) settleTargets() error {
	selection := &p.Device.Selection
	for _, text := range p.gencodes {
		gencode, ok := parseGencode(text)
		if !ok {
			return fmt.Errorf("option -gencode: %q is not of the form arch=compute_90,code=sm_90 or arch=compute_90,code=[sm_90,compute_90]", text)
		}
		selection.Gencodes = append(selection.Gencodes, gencode)
	}
	p.Link.DeviceLTO = p.Link.DeviceLTO || selection.NamesLTO()
	return nil
}

func parseGencode(text string) (gencode target.Gencode, ok bool) {
	var archs []string
	var current *[]string
	for _, piece := range splitTargets(text) {
		if key, value, hasKey := strings.Cut(piece, "="); hasKey {
			switch {
			case key == "arch" && archs == nil:
				current = &archs
			case key == "code" && gencode.Codes == nil:
				current = &gencode.Codes
			default:
				return gencode, false
			}
			piece = value
		}
		if current == nil {
			return gencode, false
		}
		if piece != "" {
			*current = append(*current, piece)
		}
	}
	if len(archs) != 1 || len(gencode.Codes) == 0 {
		return gencode, false
	}
	gencode.Arch = archs[0]
	return gencode, true
}

func (p *parser) asks(mode Mode) bool { return slices.Contains(p.modes, mode) }

// settleMode stops at the earliest stage named, as nvcc does: builds add -E or -ptx to a command that has -c.
func (p *parser) settleMode() error {
	stages := []Mode{ModeDependencies, ModePreprocess, ModePTX, ModeAssembly, ModeCubin, ModeFatbin, ModeCompile, ModeDeviceLink, ModeArchive}
	if i := slices.IndexFunc(stages, p.asks); i >= 0 {
		p.Mode = stages[i]
	}
	deviceLink := p.asks(ModeDeviceLink)
	switch {
	case p.Mode == ModeArchive && (p.Driver.Run || p.asks(ModeLink)):
		return errors.New("-lib conflicts with -link and -run")
	case p.Mode == ModePreprocess && p.Dependencies.WithCompile:
		return errors.New("-MD and -MMD cannot be used with -E")
	case p.Mode == ModePTX && deviceLink && p.Link.DeviceLTO:
		return errors.New("-dlink -dlto -ptx is not supported: warpcc links machine code, which has no PTX form")
	case p.Mode == ModeCubin && deviceLink:
		p.Mode = ModeDeviceLinkCubin
	case p.Mode == ModeFatbin && deviceLink:
		p.Mode = ModeDeviceLinkFatbin
	case p.Mode == ModeDependencies:
		p.Dependencies.WithCompile = false
	}
	p.Driver.Run = p.Driver.Run && p.Mode == ModeLink
	return nil
}

func (p *parser) settleRelocation() error {
	switch {
	case p.deviceC && p.deviceW:
		return errors.New("-dc conflicts with -dw")
	case p.deviceC && p.rdc == "false":
		return errors.New("-dc conflicts with -rdc=false")
	case p.deviceW && p.rdc == "true":
		return errors.New("-dw conflicts with -rdc=true")
	case p.Device.Extensible && (p.deviceC || p.rdc == "true"):
		return errors.New("-ewp conflicts with -rdc=true and -dc")
	}
	linksDeviceCode := (p.asks(ModeDeviceLink) || p.Link.Partial) && !p.deviceW
	p.Device.Relocatable = p.deviceC || p.Link.DeviceLTO || p.Device.Extensible || orDefault(p.rdc, linksDeviceCode)
	return nil
}

func (p *parser) settleOpenCL() error {
	isOpenCL := func(input Input) bool { return input.Kind == KindOpenCL }
	switch {
	case slices.ContainsFunc(p.Inputs, isOpenCL):
		p.OpenCL.GPU = p.Device.Selection.Arch
		if !slices.ContainsFunc(p.Inputs, func(input Input) bool { return !isOpenCL(input) }) {
			p.Device.Selection.Arch = ""
		}
	case p.Mode == ModeAssembly:
		return errors.New("-S is for OpenCL C inputs; -ptx gives the assembly of CUDA device code")
	case len(p.OpenCL.Flags) > 0:
		return fmt.Errorf("option %q is for OpenCL C inputs, and there are none", p.OpenCL.Flags[0])
	}
	return nil
}

// Links reports whether the mode runs a linker, the host's or the GPU's.
func (m Mode) Links() bool {
	return slices.Contains([]Mode{ModeLink, ModeDeviceLink, ModeDeviceLinkCubin, ModeDeviceLinkFatbin}, m)
}

func (m Mode) joinsInputs() bool { return m.Links() || m == ModeArchive }

func (p *parser) checkOutputs() error {
	switch {
	case p.Output != "" && len(p.Inputs) > 1 && (!p.Mode.joinsInputs() || p.Inputs[0].Kind == KindOpenCL):
		return fmt.Errorf("-o names one file, but each of the %d inputs has an output of its own; -odir names a directory for them", len(p.Inputs))
	case p.Output == "-" && p.Mode == ModeCompile && p.Inputs[0].Kind != KindOpenCL:
		return errors.New("-o -: an object cannot be written to standard output")
	case p.Device.ToolsPatch && !slices.Contains([]Mode{ModePTX, ModeCubin, ModeFatbin, ModePreprocess, ModeDependencies}, p.Mode):
		return errors.New("-astoolspatch needs one of -ptx, -cubin and -fatbin")
	case p.Dependencies.File != "" && !p.Dependencies.WithCompile && p.Mode != ModeDependencies:
		return errors.New("-MF needs one of -M, -MM, -MD and -MMD")
	}
	return nil
}
