package plan

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"warpcc/internal/options"
	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// image is a cubin or a PTX file that goes into a fatbin.
type image struct {
	kind string // "elf" or "ptx"
	arch target.Arch
	file string
}

// deviceCode is what the GPUs' passes make of one input.
type deviceCode struct {
	images   []image
	depfiles []string
}

// compileCUDA plans a source's passes and its object, and returns the passes' depfiles.
func (b *builder) compileCUDA(u unit, object string) []string {
	host := b.hostPass(u)
	support := b.addOpenMPBridge(u, &host)
	if !b.canEmbedLate() {
		device := b.compileDevice(u, b.Codes)
		fatbin := b.packFatbin(u, device.images)
		host.Output = object
		host.Job = append(host.Job, frontEnd("-fcuda-include-gpubinary", fatbin)...)
		depfiles := b.addPass(host, append(support, fatbin)...)
		b.addEmbed(u, object, "", object)
		return append(depfiles, device.depfiles...)
	}
	host.Job = append(host.Job, frontEnd("-fcuda-include-gpubinary", filepath.Join(b.Headers, "placeholder.fatbin"))...)
	depfiles := b.addPass(host, support...)
	device := b.compileDevice(u, b.Codes)
	fatbin := b.packFatbin(u, device.images)
	b.addEmbed(u, host.Output, fatbin, object)
	return append(depfiles, device.depfiles...)
}

// canEmbedLate is false where the host's output is not a plain ELF object, records the size of its
// variables, or has companion files that are named after it.
func (b *builder) canEmbedLate() bool {
	return b.hostIsELF() && !HasCompanionFiles(b.Request) &&
		!slices.ContainsFunc(b.Host.Flags, func(flag string) bool { return strings.HasPrefix(flag, "-fsanitize=") })
}

// unitID tells this compile from every other in a program, and is the same when it is repeated.
// Static device variables and relocatable modules are named after it.
func (b *builder) unitID(u unit) string {
	return cache.NewKey("unit").Add("place", b.CurrentDir, u.Path, filepath.Base(u.work), b.Output).
		Add("macros", b.userMacros()...).Add("search", b.userSearch()...).Digest()
}

// addPass returns the pass's depfile, if it has one.
func (b *builder) addPass(pass Pass, inputs ...string) []string {
	depfile := when(pass.Depfile != "", pass.Depfile)
	b.add("clang "+pass.side(), pass, append([]string{pass.Source}, inputs...), append([]string{pass.Output}, depfile...)...)
	return depfile
}

// compileDevice plans the images of a CUDA source, a PTX file or a cubin.
func (b *builder) compileDevice(u unit, codes []target.Code) (device deviceCode) {
	for _, code := range codes {
		ptx := u.Path
		if u.Kind == options.KindCUDA {
			pass := b.devicePass(u, code.Virtual)
			pass.Output = u.work + choose(len(codes) > 1, "."+code.Virtual.Virtual(), "") + ".ptx"
			device.depfiles = append(device.depfiles, b.addPass(pass)...)
			ptx = pass.Output
		}
		stem := u.work + choose(len(codes) > 1, "."+code.Virtual.Virtual(), "")
		device.images = append(device.images, b.assemble(u, code, ptx, stem)...)
	}
	b.showCompiled(u, device.images)
	return device
}

func (b *builder) fullDeviceDebug() bool { return b.Device.Debug && !b.Device.OptimizeDebug }

func (b *builder) deviceLineInfo() bool {
	return (b.Device.LineInfo || b.Device.Debug) && !b.fullDeviceDebug()
}

func (b *builder) packFatbin(u unit, images []image) string {
	fatbin := u.work + ".fatbin"
	recorded := strings.Join(b.assemblerFlags(), " ")
	b.addFatbinary(images, fatbin, slices.Concat(
		when(b.Device.Debug || b.Device.LineInfo, "--ident="+u.Path),
		when(recorded != "", "--cmdline="+recorded),
		when(b.Device.Relocatable, "--device-c")))
	return fatbin
}

func (b *builder) addFatbinary(images []image, output string, flags []string) {
	command := run.New(b.Toolchain.CUDA.Fatbinary, []string{"-64"}, when(b.fullDeviceDebug(), "-g"), b.Device.FatbinaryFlags, flags).
		With("--create=" + output)
	var inputs []string
	for _, image := range images {
		inputs = append(inputs, image.file)
		// fatbinary splits its argument at commas, except between quotes.
		file := choose(strings.Contains(image.file, ","), `"`+image.file+`"`, image.file)
		command = command.With(fmt.Sprintf("--image3=kind=%s,sm=%s,file=%s", image.kind, image.arch, file))
	}
	b.addTool("fatbinary", command, inputs, output)
}
