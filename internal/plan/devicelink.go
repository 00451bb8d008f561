package plan

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"warpcc/internal/options"
	"warpcc/internal/sys/paths"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// planDeviceLink plans -dlink, alone or with -cubin or -fatbin.
func (b *builder) planDeviceLink() error {
	b.Device.Relocatable = true
	suffix := b.objectSuffix()
	switch b.Mode {
	case options.ModeDeviceLinkCubin:
		suffix = ".cubin"
	case options.ModeDeviceLinkFatbin:
		suffix = ".fatbin"
	default:
	}
	result, work := b.result("a_dlink"+suffix), b.workPath("a_dlink")
	files, err := b.compileAll(result)
	if err != nil {
		return err
	}
	switch b.Mode {
	case options.ModeDeviceLinkCubin:
		images := b.linkCubins(files.device, work)
		if len(images) > 1 {
			return errors.New("-cubin writes one file, so it takes one GPU architecture; use -fatbin for several")
		}
		b.publish([]string{images[0].file}, result)
	case options.ModeDeviceLinkFatbin:
		b.publish([]string{b.linkFatbin(files.device, work)}, result)
	default:
		b.linkDevice(files.device, work, result)
	}
	return nil
}

// linkedGPUs are the real architectures to link for. PTX alone is linked for its own architecture.
func (b *builder) linkedGPUs() (gpus []target.Arch) {
	for _, code := range b.Codes {
		for _, gpu := range code.Cubins {
			if !slices.Contains(gpus, gpu) {
				gpus = append(gpus, gpu)
			}
		}
	}
	if len(gpus) == 0 {
		return []target.Arch{b.Codes[0].Virtual}
	}
	return gpus
}

// linkCubins runs nvlink for each GPU. The first run also lists the modules to register.
func (b *builder) linkCubins(files []string, work string) (images []image) {
	cuda, link := b.Toolchain.CUDA, b.Link
	runtime := when(!link.NoDeviceRuntime && !link.Partial, "-lcudadevrt")
	if b.isMSVC() {
		files, runtime = b.transcribeAll(files), nil
	}
	for i, gpu := range b.linkedGPUs() {
		files, named := b.joinModules(files, gpu, work)
		if len(files) == 0 { // all code comes through -l, but nvlink insists on a file
			files = []string{filepath.Join(cuda.LibraryDir, "libcudadevrt.a")}
		}
		libraries := when(!b.isMSVC(), slices.Concat(glued("-L", link.LibraryDirs), glued("-l", named), LibrarySearch(cuda))...)
		cubin, modules := work+"."+gpu.Real()+".cubin", when(i == 0 && !link.Partial, work+".reg.inc")
		command := run.New(cuda.Nvlink, []string{"-m64", "--arch=" + gpu.Real()},
			glued("--register-link-binaries=", modules),
			when(link.Partial, "-r"),
			when(b.fullDeviceDebug(), "-g"),
			when(b.Warnings.Disabled, "-w"),
			when(b.Warnings.AreErrors, "--warning-as-error"),
			when(b.LTOInputs, b.ltoFlags()...),
			link.NvlinkFlags, libraries, []string{"-cpu-arch=" + b.nvlinkCPU()}, files, runtime, []string{"-o", cubin})
		// nvlink does not replace a list of modules that -keep has left.
		b.add("nvlink "+gpu.Real(), Tool{Command: command, KeepsOld: len(modules) > 0}, files, append([]string{cubin}, modules...)...)
		images = append(images, image{"elf", gpu, cubin})
	}
	b.showResources("device link", images)
	return images
}

// ltoFlags have nvlink compile nvcc's IR, and so hold what would have gone to ptxas.
func (b *builder) ltoFlags() []string {
	device := b.Device
	return slices.Concat(
		[]string{"-dlto", "-nvvmpath=" + filepath.Dir(filepath.Dir(b.Toolchain.CUDA.Libdevice))},
		when(device.MaxRegisters > 0, "-maxrregcount="+strconv.Itoa(device.MaxRegisters)),
		when(len(device.PtxasFlags) > 0, "-Xptxas", strings.Join(device.PtxasFlags, " ")))
}

func (b *builder) nvlinkCPU() string {
	cpu, _, _ := strings.Cut(b.Toolchain.Host.Triple, "-")
	return strings.ToUpper(cpu)
}

// linkDevice links device code, and wraps it in an object that registers it when the program starts.
// With -r the code stays relocatable, and the object is one more module for the final link.
func (b *builder) linkDevice(files []string, work, object string) {
	fatbin := b.linkFatbin(files, work)
	if b.Link.Partial {
		b.wrapModule(unit{work: work}, fatbin, object)
		return
	}
	modules := work + ".reg.inc"
	flags := []string{"-iquote", paths.Dir(work), "-DMODULE_LIST=" + strconv.Quote(filepath.Base(modules))}
	b.wrapFatbin(fatbin, "register.c", flags, []string{modules}, object)
}

// wrapModule makes an object of relocatable device code that has no host code of its own.
func (b *builder) wrapModule(u unit, fatbin, object string) {
	b.wrapFatbin(fatbin, "merged.c", []string{"-DMODULE_ID=__nv_" + b.unitID(u)}, nil, object)
}

// wrapFatbin compiles a source of include/link, and puts the fatbin into it.
func (b *builder) wrapFatbin(fatbin, source string, flags, included []string, object string) {
	stub := withSuffix(fatbin, ".stub.o")
	b.addTool("compile registration", run.New(b.Toolchain.Clang.Path,
		[]string{"--no-default-config", "--target=" + b.Toolchain.Host.Triple, "-x", "c", "-std=c23", "-O1"},
		when(b.hostIsELF(), "-fPIC"), []string{"-fno-addrsig"}, flags, []string{"-c", filepath.Join(b.Headers, "link", source), "-o", stub}), included, stub)
	b.add("embed", Embed{Object: stub, Fatbin: fatbin, Output: object}, []string{stub, fatbin}, object)
}

func (b *builder) linkFatbin(files []string, work string) string {
	flags := []string{"-link"}
	if b.Link.Partial {
		flags = []string{"--cmdline=--compile-only", "--device-c"}
	}
	b.addFatbinary(b.linkCubins(files, work), work+".fatbin", flags)
	return work + ".fatbin"
}
