package plan

import (
	"cmp"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"warpcc/internal/format/lto"
	"warpcc/internal/format/object"
	"warpcc/internal/options"
	"warpcc/internal/target"
	"warpcc/plugin"
)

// Under -dlto an object is ordinary relocatable code that also holds its modules. The device link joins those,
// compiles them as one, and gives nvlink the result in place of the objects' own code.

// LinkedFile is an object or a library that may hold relocatable device code.
type LinkedFile struct {
	Paths     []string     // its names among the inputs, and the path behind any -l
	Libraries []string     // its names after -l
	Objects   []lto.Header // as object.StoredModules gives them
	IsArchive bool
}

// Bitcode is what an Embed is to store beside the machine code.
type Bitcode struct {
	Header lto.Header
	Files  []string // of the header's modules
}

// TakeModules writes modules of an object or library to files.
type TakeModules struct {
	Input   string
	Modules []object.Taken
}

func (t TakeModules) String() string { return builtIn("take-modules", []string{t.Input}, "") }

// ReplaceCode writes a twin of that file for nvlink. The first of each set of joined modules has the code of all, and the
// others have none: their objects must still be listed for registration.
type ReplaceCode struct {
	TakeModules
	Output string
}

func (r ReplaceCode) String() string { return builtIn("replace-code", []string{r.Input}, r.Output) }

// storesModules is false with the options that a joined module could not honour.
func (b *builder) storesModules() bool {
	device := b.Device
	return b.Link.DeviceLTO && b.hostIsELF() && b.canEmbedLate() && !device.Debug && !device.Extensible && !device.ToolsPatch &&
		!device.FastLongDouble && device.FastCompile == "" && len(device.Libraries) == 0 && !slices.ContainsFunc(device.PtxasFlags, namesFile)
}

func (b *builder) pluginIdentity() string { return filepath.Base(filepath.Dir(b.Plugin)) }

func (b *builder) bitcodeOf(u unit) (stored Bitcode) {
	if !b.storesModules() {
		return stored
	}
	device := b.Device
	stored.Header = lto.Header{Plugin: b.pluginIdentity(), Flags: lto.Flags{
		FastMath: device.FastMath, FlushToZero: device.FlushToZero, PreciseDivision: device.PreciseDivision, PreciseSqrt: device.PreciseSqrt,
		FuseMultiplyAdd: device.FuseMultiplyAdd, LineInfo: device.LineInfo, MaxRegisters: device.MaxRegisters, Ptxas: when(len(device.PtxasFlags) > 0, device.PtxasFlags...),
	}}
	for _, code := range b.Codes {
		stored.Header.Modules = append(stored.Header.Modules, lto.Module{Virtual: code.Virtual, Cubins: code.Cubins})
		stored.Files = append(stored.Files, moduleOf(u, code.Virtual.Virtual()))
	}
	return stored
}

// withOwnObjects adds the objects of this command's CUDA sources to the files that the link was given.
func (b *builder) withOwnObjects(files []string) []LinkedFile {
	linked := slices.Clone(b.LinkedFiles)
	for _, step := range b.steps {
		if embed, is := step.Action.(Embed); is && slices.Contains(files, embed.Output) {
			linked = append(linked, LinkedFile{Paths: []string{embed.Output}, Objects: []lto.Header{embed.Bitcode.Header}})
		}
	}
	return linked
}

// joinedModules are those that are compiled as one.
type joinedModules struct {
	virtual target.Arch
	flags   lto.Flags
	files   []string
}

// linkTime is the work of -dlto for one GPU.
type linkTime struct {
	*builder
	gpu    target.Arch
	work   string
	groups []joinedModules
}

// joinModules gives the files and the names after -l that nvlink is to read for a GPU.
func (b *builder) joinModules(files []string, gpu target.Arch, work string) (inputs, libraries []string) {
	inputs, libraries = slices.Clone(files), slices.Clone(b.Link.Libraries)
	if !b.Link.DeviceLTO {
		return inputs, libraries
	}
	l := linkTime{builder: b, gpu: gpu, work: work + "." + gpu.Real()}
	var twins []ReplaceCode
	isWhole := !b.Link.Partial && !b.Device.KeepFunctions && len(b.Link.NvlinkFlags) == 0 &&
		!slices.ContainsFunc(b.Inputs, func(input options.Input) bool { return input.Kind == options.KindPTX })
	for n, file := range b.withOwnObjects(files) {
		stem := fmt.Sprintf("%s.input%d", l.work, n+1)
		twin := ReplaceCode{l.take(file, stem), stem + choose(file.IsArchive, ".a", ".o")}
		isWhole = isWhole && len(twin.Modules) == max(len(file.Objects), 1)
		if len(twin.Modules) > 0 {
			twins = append(twins, twin)
			inputs = append(slices.DeleteFunc(inputs, func(path string) bool { return slices.Contains(file.Paths, path) }), twin.Output)
			libraries = slices.DeleteFunc(libraries, func(name string) bool { return slices.Contains(file.Libraries, name) })
		}
	}
	if len(twins) > 0 {
		l.addEmpty()
	}
	for n, group := range l.groups {
		l.compileJoined(group, l.joined(n), isWhole && len(l.groups) == 1)
	}
	for _, twin := range twins {
		read := []string{twin.Input}
		for _, module := range twin.Modules {
			read = append(read, module.Fatbin)
		}
		b.add("replace code", twin, slices.Compact(read), twin.Output)
	}
	return inputs, libraries
}

// These are what the names of files start with.
func (l *linkTime) joined(group int) string { return fmt.Sprintf("%s.joined%d", l.work, group+1) }
func (l *linkTime) empty() string           { return l.work + ".empty" }

// take puts a file's modules into their groups.
func (l *linkTime) take(file LinkedFile, stem string) TakeModules {
	take := TakeModules{Input: file.Paths[0]}
	var written []string
	for i, header := range file.Objects {
		virtual, found := header.For(l.gpu)
		if !found || !l.canJoin(header) {
			continue
		}
		module := object.Taken{Object: i, Virtual: virtual, Bitcode: fmt.Sprintf("%s.%d.bc", stem, i+1), Follows: true, Fatbin: l.empty() + ".fatbin"}
		at := slices.IndexFunc(l.groups, func(group joinedModules) bool {
			return group.virtual == virtual && reflect.DeepEqual(group.flags, header.Flags)
		})
		if at < 0 {
			at, l.groups = len(l.groups), append(l.groups, joinedModules{virtual: virtual, flags: header.Flags})
			module.Follows, module.Fatbin = false, l.joined(at)+".fatbin"
		}
		l.groups[at].files = append(l.groups[at].files, module.Bitcode)
		take.Modules, written = append(take.Modules, module), append(written, module.Bitcode)
	}
	if len(written) > 0 {
		l.add("take modules", take, []string{take.Input}, written...)
	}
	return take
}

// An object is no place to take the name of an output from.
func (b *builder) canJoin(header lto.Header) bool {
	return header.Plugin == b.pluginIdentity() && !slices.ContainsFunc(header.Flags.Ptxas, namesFile)
}

// addEmpty plans a fatbin whose cubin holds nothing.
func (l *linkTime) addEmpty() {
	plain := &builder{Setting: l.Setting}
	plain.Device.Relocatable, plain.Device.FuseMultiplyAdd = true, true
	u := unit{Input: options.Input{Path: l.empty() + ".ptx", Kind: options.KindPTX}, work: l.empty()}
	version := l.Toolchain.CUDA.MaxPTX
	text := fmt.Sprintf(".version %d.%d\n.target %s\n.address_size 64\n", version/10, version%10, l.gpu.Real())
	plain.add("write "+u.Path, Publish{Output: u.Path, Epilogue: text}, nil, u.Path)
	plain.packFatbin(u, plain.assemble(u, target.Code{Virtual: l.gpu, Cubins: []target.Arch{l.gpu}}, u.Path, u.work))
	l.steps = append(l.steps, plain.steps...)
}

// compileJoined plans a fatbin of relocatable code. If that is all the program's device code, it keeps only what kernels reach.
func (l *linkTime) compileJoined(group joinedModules, work string, isWhole bool) {
	flags, link, gpu := group.flags, l.Device, l.gpu
	own := &builder{Request: options.Request{Warnings: l.Warnings}, Setting: l.Setting}
	own.Overrides = Overrides{}
	own.Device = options.Device{
		Relocatable: true, InlineRemarks: link.InlineRemarks, LineInfo: flags.LineInfo, FastMath: flags.FastMath, FlushToZero: flags.FlushToZero,
		PreciseDivision: flags.PreciseDivision, PreciseSqrt: flags.PreciseSqrt, FuseMultiplyAdd: flags.FuseMultiplyAdd,
		MaxRegisters: cmp.Or(link.MaxRegisters, flags.MaxRegisters), PtxasFlags: flags.Ptxas,
	}
	if !slices.Equal(link.PtxasFlags, flags.Ptxas) {
		own.Device.PtxasFlags = slices.Concat(flags.Ptxas, link.PtxasFlags)
	}
	u := unit{Input: options.Input{Path: moduleOf(unit{work: work}, group.virtual.Virtual()), Kind: options.KindCUDA}, work: work}
	pass := own.devicePass(u, group.virtual)
	pass.Output, pass.Job = work+".ptx", nil
	pass.Emit = append(pass.Emit, plugin.Options{WholeProgram: isWhole}.Flags()...)
	own.publish(group.files, pass.Module)
	own.add("back end "+pass.side(), BackEnd{pass}, []string{pass.Module}, pass.Output)
	gpu.Variant = cmp.Or(gpu.Variant, group.virtual.Variant)
	images := own.assemble(u, target.Code{Virtual: group.virtual, Cubins: []target.Arch{gpu}}, pass.Output, work)
	own.packFatbin(u, images)
	l.steps = append(l.steps, own.steps...)
}

// IsJoined reports whether a file is made of the modules that -dlto has taken from objects.
func (p Plan) IsJoined(file string) bool {
	made := map[string]bool{}
	for _, step := range p.Steps {
		_, takes := step.Action.(TakeModules)
		for _, output := range step.Outputs {
			made[output] = takes || slices.ContainsFunc(step.Inputs, func(input string) bool { return made[input] })
		}
	}
	return made[file]
}

// staleModuleWarnings name the files whose modules another plugin wrote.
func (b *builder) staleModuleWarnings() (warnings []string) {
	for _, file := range b.LinkedFiles {
		if slices.ContainsFunc(file.Objects, func(header lto.Header) bool { return header.Plugin != "" && header.Plugin != b.pluginIdentity() }) {
			warnings = append(warnings, file.Paths[0]+" was compiled by another version of warpcc or Clang, so -dlto inlines nothing into it or out of it; compile it again")
		}
	}
	return warnings
}
