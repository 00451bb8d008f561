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
	images    []image
	depfiles  []string
	summaries []ForGPU
}

// compileCUDA plans a source's passes and its object, and returns the passes' depfiles.
func (b *builder) compileCUDA(u unit, object string) []string {
	var (
		host     = b.hostPass(u)
		support  = b.addOpenMPBridge(u, &host)
		check    = Check{Source: u.Path, Policy: b.checkPolicy(), Output: u.work + ".checked.json"}
		checks   = len(check.Policy.On) > 0 || b.Device.Relocatable
		embed    = Embed{Object: host.Output, Output: object}
		depfiles []string
	)
	addHost := func(fatbin string, inputs ...string) {
		host.Job = append(host.Job, frontEnd("-fcuda-include-gpubinary", fatbin)...)
		check.Host = summarise(&host, u, checks)
		depfiles = b.addPass(host, append(support, inputs...))
	}
	if b.canEmbedLate() {
		addHost(filepath.Join(b.Headers, "placeholder.fatbin"))
	}
	device := b.compileDevice(u, b.Codes, checks)
	fatbin := b.packFatbin(u, device.images)
	if b.canEmbedLate() {
		embed.Fatbin, embed.Bitcode = fatbin, b.bitcodeOf(u)
	} else {
		if HasCompanionFiles(b.Request) { // Clang names them after its output, less the suffix
			host.Output = withSuffix(object, ".warpcc-o")
			embed.Object, b.scratch = host.Output, append(b.scratch, host.Output)
		}
		addHost(fatbin, fatbin)
	}
	if checks {
		check.Devices, embed.References = device.summaries, check.Output
		b.add("check", check, check.summaries(), check.Output)
	}
	b.addEmbed(u, embed)
	return append(depfiles, device.depfiles...)
}

// canEmbedLate is false where the host's output records the size of its variables,
// or has companion files that are named after it.
func (b *builder) canEmbedLate() bool {
	return !HasCompanionFiles(b.Request) &&
		!slices.ContainsFunc(b.Host.Flags, func(flag string) bool { return strings.HasPrefix(flag, "-fsanitize=") })
}

// unitID tells this compile from every other in a program, and is the same when it is repeated.
// Static device variables and relocatable modules are named after it.
func (b *builder) unitID(u unit) string {
	return cache.NewKey("unit").Add("place", b.CurrentDir, u.Path, filepath.Base(u.work), b.Output).
		Add("macros", b.userMacros()...).Add("search", b.userSearch()...).Digest()
}

// compileDevice plans the images of a CUDA source, a PTX file or a cubin.
func (b *builder) compileDevice(u unit, codes []target.Code, summarises bool) (device deviceCode) {
	for _, code := range codes {
		ptx := u.Path
		if u.Kind == options.KindCUDA {
			pass := b.devicePass(u, code.Virtual)
			pass.Output = u.work + choose(len(codes) > 1, "."+code.Virtual.Virtual(), "") + ".ptx"
			if leader := leaderOf(codes, code.Virtual); leader != code.Virtual {
				pass.Leader = moduleOf(u, leader.Virtual())
			}
			pass.KeepsModule = b.storesModules()
			summary := summarise(&pass, u, summarises)
			device.depfiles = append(device.depfiles, b.addPass(pass, nil)...)
			device.summaries = append(device.summaries, ForGPU{pass.GPU, summary})
			ptx = pass.Output
		}
		stem := u.work + choose(len(codes) > 1, "."+code.Virtual.Virtual(), "")
		device.images = append(device.images, b.assemble(u, code, ptx, stem)...)
	}
	b.showCompiled(u, device.images)
	return device
}

// leaderOf finds the first GPU of the same generation, and for that one the first of all.
func leaderOf(codes []target.Code, gpu target.Arch) target.Arch {
	ofGeneration, ofAll := gpu, gpu
	for _, code := range codes {
		other := code.Virtual
		if other.Variant != target.Portable || gpu.Variant != target.Portable {
			continue
		}
		if other.Number < ofGeneration.Number && other.Generation() == gpu.Generation() {
			ofGeneration = other
		}
		if other.Number < ofAll.Number {
			ofAll = other
		}
	}
	if ofGeneration == gpu {
		return ofAll
	}
	return ofGeneration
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
	// This compression takes seconds for a large cubin. Other options may name files.
	isReusable := slices.Contains(b.Device.FatbinaryFlags, "--compress-mode=size") &&
		!slices.ContainsFunc(b.Device.FatbinaryFlags, func(flag string) bool { return !hasAnyPrefix(flag, "-compress", "--compress") })
	b.add("fatbinary", Tool{Command: command, IsReusable: isReusable}, inputs, output)
}
