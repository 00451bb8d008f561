package plan

import (
	"slices"

	"warpcc/internal/options"
	"warpcc/internal/report/check"
	"warpcc/internal/target"
	"warpcc/plugin"
)

// Check compares the summaries of a source's passes.
type Check struct {
	Source  string
	Host    string
	Devices []ForGPU
	Policy  check.Policy

	// Object is where to record what relocatable code expects of other files, for the device link's
	// messages. It is empty for other code.
	Object string
}

// ShowResources prints what each kernel needs of the GPU.
type ShowResources struct {
	Title       string
	Cubins, PTX []ForGPU
}

// ForGPU is a file that was made for one architecture.
type ForGPU struct {
	GPU  target.Arch
	File string
}

func files(list []ForGPU) (paths []string) {
	for _, entry := range list {
		paths = append(paths, entry.File)
	}
	return paths
}

func (c Check) summaries() []string { return append([]string{c.Host}, files(c.Devices)...) }

func (c Check) String() string { return builtIn("check", c.summaries(), "") }

func (s ShowResources) inputs() []string { return files(slices.Concat(s.Cubins, s.PTX)) }

func (s ShowResources) String() string { return builtIn("show-resources", s.inputs(), "") }

func (b *builder) checkPolicy() check.Policy {
	isOff := func(warning check.Warning) bool {
		return b.Warnings.Disabled || slices.Contains(b.Warnings.Off, string(warning)) || slices.Contains(b.Host.Flags, "-Wno-"+string(warning))
	}
	return check.Policy{On: slices.DeleteFunc(check.Warnings(), isOff), AreErrors: b.Warnings.AreErrors}
}

// checkAgreement has the passes from step first on write summaries, and compares them before the
// host's object is used.
func (b *builder) checkAgreement(u unit, first int) {
	action := Check{Source: u.Path, Policy: b.checkPolicy()}
	if len(action.Policy.On) == 0 && !b.Device.Relocatable {
		return
	}
	var object string
	last := first
	for i := first; i < len(b.steps); i++ {
		pass, isPass := b.steps[i].Action.(Pass)
		if !isPass {
			continue
		}
		summary := u.work + "." + pass.side() + ".summary.json"
		if pass.IsHost() {
			action.Host, object = summary, pass.Output
		} else {
			action.Devices = append(action.Devices, ForGPU{pass.GPU, summary})
		}
		pass.Job = slices.Concat(pass.Job, plugin.Options{Summary: summary}.Flags())
		b.steps[i].Action, b.steps[i].Outputs, last = pass, append(b.steps[i].Outputs, summary), i
	}
	action.Object = choose(b.Device.Relocatable, object, "")
	b.steps = slices.Insert(b.steps, last+1, Step{Name: "check", Action: action, Inputs: action.summaries(), Outputs: []string{object}})
}

// showCompiled leaves relocatable code to the device link, if this command has one.
func (b *builder) showCompiled(u unit, images []image) {
	links := slices.Contains([]options.Mode{options.ModeLink, options.ModeDeviceLink, options.ModeDeviceLinkCubin, options.ModeDeviceLinkFatbin}, b.Mode)
	if !links || !b.Device.Relocatable {
		b.showResources(u.Path, images)
	}
}

func (b *builder) showResources(title string, images []image) {
	if !b.Device.ResourceUsage {
		return
	}
	action := ShowResources{Title: title}
	for _, image := range images {
		if image.kind == "ptx" {
			action.PTX = append(action.PTX, ForGPU{image.arch, image.file})
		} else {
			action.Cubins = append(action.Cubins, ForGPU{image.arch, image.file})
		}
	}
	b.add("resource usage", action, action.inputs())
}
