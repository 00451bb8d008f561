package options

import (
	"strconv"
	"strings"
)

// table lists every option. Its actions write to p.
func (p *parser) table() []group {
	return []group{
		{"What to make", p.modeOptions()},
		{"Files and the preprocessor", p.fileOptions()},
		{"Dependencies", p.dependencyOptions()},
		{"Host code and the language", p.hostOptions()},
		{"GPU targets", p.targetOptions()},
		{"Device code", p.deviceOptions()},
		{"Linking", p.linkOptions()},
		{"Options for other tools", p.toolOptions()},
		{"Messages", p.messageOptions()},
		{"The driver", p.driverOptions()},
		{"Only in warpcc", append(p.ownOptions(), p.checkOptions()...)},
	}
}

// stopAt asks for a mode, and turns on what goes with it.
func (p *parser) stopAt(mode Mode, also ...*bool) action {
	return func(string) {
		p.modes = append(p.modes, mode)
		turnOn(also...)("")
	}
}

func (p *parser) modeOptions() []option {
	return []option{
		flag("link").does("Make a program. This is the default.", p.stopAt(ModeLink)),
		flag("compile c").does("Make an object of each source.", p.stopAt(ModeCompile)),
		flag("device-c dc").does("The same as -c -rdc=true. It also makes an object of PTX or of a cubin.", p.stopAt(ModeCompile, &p.deviceC)),
		flag("device-w dw").does("The same as -c -rdc=false.", p.stopAt(ModeCompile, &p.deviceW)),
		flag("ptx").does("Write the device code as PTX.", p.stopAt(ModePTX)),
		flag("cubin").does("Write the device code as machine code for one GPU.", p.stopAt(ModeCubin)),
		flag("fatbin").does("Write the device code for all targets as one fat binary.", p.stopAt(ModeFatbin)),
		flag("preprocess E").does("Write the preprocessed source.", p.stopAt(ModePreprocess)),
		flag("device-link dlink").does("Link relocatable device code into an object for the host linker, or with -cubin or -fatbin into such a file.", p.stopAt(ModeDeviceLink)),
		flag("lib").does("Make a static library.", p.stopAt(ModeArchive)),
		flag("run").does("Make a program and run it, or run the program that is the only input.", turnOn(&p.Driver.Run)),
		words("run-args").does("Arguments for the program that -run starts.", collect(&p.Driver.RunArgs)),
		flag("cuda").refuse("Clang compiles CUDA directly, so there is no translated C++ to write."),
		flag("optix-ir").refuse("Only NVIDIA's compiler writes OptiX IR. OptiX also loads the output of -ptx."),
		flag("ltoir").refuse("Only NVIDIA's compiler writes LTO IR. The output of -cubin -rdc=true can be linked instead."),
	}
}

func (p *parser) fileOptions() []option {
	cpp := &p.Preprocessor
	return []option{
		single("output-file o", "FILE").does("Name the output.", store(&p.Output)),
		single("output-directory odir", "DIR").does("Put the outputs that -o and -MF do not name in this directory, and put it before the target of a make rule.", store(&p.OutputDir)),
		choice("x", "c", "c++", "cu", "cl").does("The language of every source, before or after this option.", store(&p.language)),
		named("define-macro D", shapeMacros, "MACRO").glued().does("Define macros, as NAME or NAME=VALUE.", passOn(&cpp.Macros, "-D")),
		list("undefine-macro U", "NAME").glued().does("Undefine macros. -D and -U act in their order.", passOn(&cpp.Macros, "-U")),
		list("include-path I", "DIR").glued().does("Look for headers here.", collect(&cpp.IncludeDirs)),
		list("system-include isystem", "DIR").does("Look for system headers here.", collect(&cpp.SystemDirs)),
		list("pre-include include", "FILE").does("Include these headers before each source.", collect(&cpp.PreIncludes)),
		flag("- dD").does("Keep macro definitions in preprocessed output.", passOn(&p.Host.Flags, "-dD")),
		single("libdevice-directory ldir", "DIR").refuse("libdevice comes from the toolkit. Choose one with WARPCC_CUDA, or replace functions with --device-lib."),
		single("target-directory target-dir", "NAME").refuse("Choose the toolkit with WARPCC_CUDA and the host with --host-triple."),
		single("input-drive-prefix idp", "PREFIX").skip(cygwinOnly),
		single("dependency-drive-prefix ddp", "PREFIX").skip(cygwinOnly),
		single("drive-prefix dp", "PREFIX").skip(cygwinOnly),
	}
}

const cygwinOnly = "It matters only in Cygwin and MinGW shells; paths are used as written."

func (p *parser) dependencyOptions() []option {
	deps := &p.Dependencies
	return []option{
		flag("generate-dependencies M").does("Write a make rule that lists the headers, and do not compile.", p.stopAt(ModeDependencies)),
		flag("generate-nonsystem-dependencies MM").does("The same as -M, without system headers.", p.stopAt(ModeDependencies, &deps.SkipSystem)),
		flag("generate-dependencies-with-compile MD").does("Compile, and write the make rule to a .d file.", turnOn(&deps.WithCompile)),
		flag("generate-nonsystem-dependencies-with-compile MMD").does("The same as -MD, without system headers.", turnOn(&deps.WithCompile, &deps.SkipSystem)),
		single("dependency-output MF", "FILE").does("Write the make rule to this file.", store(&deps.File)),
		single("dependency-target-name MT", "TARGET").does("The rule's target, used as written, after any -odir.", store(&deps.Target)),
		flag("generate-dependency-targets MP").does("Add an empty rule for each header, so that make survives its removal.", turnOn(&deps.Phony)),
	}
}

func (p *parser) hostOptions() []option {
	const (
		windowsOnly = "It concerns Visual Studio's set-up script, which warpcc never runs."
		stillUsable = "It only takes functions away from device code; they stay usable."
	)
	host := &p.Host
	return []option{
		single("compiler-bindir ccbin", "PATH").does("The host compiler, or its directory. It overrides NVCC_CCBIN.", func(path string) {
			host.Compiler = strings.Trim(path, `"`) // the NVCC_*_FLAGS variables keep their quotes
		}),
		choice("std", "c++03", "c++11", "c++14", "c++17", "c++20", "c++23").does("The C++ standard.", store(&host.Standard)),
		number("optimize O").glued().does("The optimisation level of host code; above 3 means 3.", func(level string) {
			host.Optimize = strconv.Itoa(min(asNumber(level), 3))
		}),
		flag("debug g").does("Debug information for host code.", turnOn(&host.Debug)),
		flag("profile pg").does("Instrument host code for gprof.", turnOn(&host.Profile)),
		flag("no-exceptions noeh").does("Compile host code without exceptions.", turnOn(&host.NoExceptions)),
		number("ftemplate-depth").does("How deep template instantiation may go.", store(&host.TemplateDepth)),
		number("ftemplate-backtrace-limit").does("How many instantiation notes a message shows; 0 shows all.", store(&host.TemplateBacktrace)),
		flag("extended-lambda").does("Allow __device__ and __host__ on lambdas.", turnOn(&p.Device.ExtendedLambda)),
		flag("expt-extended-lambda").does("The same as --extended-lambda.", turnOn(&p.Device.ExtendedLambda)),
		flag("expt-relaxed-constexpr").does("Let host and device code call each other's constexpr functions.", turnOn(&p.Device.RelaxedConstexpr)),
		choice("default-stream", "legacy", "null", "per-thread").does("The stream of calls that name none; null means legacy, the default.", storeIs(&host.PerThreadStream, "per-thread")),
		boolean("static-global-template-stub").does("Without -rdc, keep each file's instances of kernel templates private. Default: true since CUDA 13.", store(&host.StaticStubs)),
		boolean("device-entity-has-hidden-visibility").does("Hide kernels and device variables from other shared objects. Default: true since CUDA 13.", store(&host.HiddenEntities)),
		single("frandom-seed", "SEED").does("Passed to the host compiler.", passOn(&host.Flags, "-frandom-seed=")),
		choice("machine m", "64").skip("Code is always 64-bit."),
		flag("m64").skip("Code is always 64-bit."),
		flag("no-align-double -").skip("It concerns 32-bit hosts only."),
		flag("allow-unsupported-compiler").skip("No host compiler is turned away for its version."),
		flag("no-host-device-initializer-list nohdinitlist").skip(stillUsable),
		flag("no-host-device-move-forward nohdmoveforward").skip(stillUsable),
		flag("use-local-env").skip(windowsOnly),
		flag("force-cl-env-setup").skip(windowsOnly),
		single("qpp-config", "CONFIG").refuse("QNX hosts are not supported."),
	}
}

func (p *parser) linkOptions() []option {
	const noLinkerScripts = "warpcc writes no linker scripts. Have nvcc write one, and pass it with -Xlinker."
	link := &p.Link
	return []option{
		list("library l", "NAME").glued().does("Link these libraries.", collect(&link.Libraries)),
		list("library-path L", "DIR").glued().does("Look for libraries here.", collect(&link.LibraryDirs)),
		flag("shared").does("Link a shared library.", turnOn(&link.Shared)),
		flag("relocatable-link r").does("Link into an object that can be linked again.", turnOn(&link.Partial)),
		flag("host-relocatable-link host-r").does("The older name of -r.", turnOn(&link.Partial)),
		choice("cudart", "static", "shared", "none").does("How to link the CUDA runtime. Default: static.", func(how string) {
			link.Runtime = map[string]Runtime{"static": RuntimeStatic, "shared": RuntimeShared, "none": RuntimeNone}[how]
		}),
		choice("cudadevrt", "static", "none").does("How to link the device runtime. Default: static.", storeIs(&link.NoDeviceRuntime, "none")),
		flag("no-device-link nodlink").does("Leave out the device link.", turnOn(&link.SkipDeviceLink)),
		flag("dlink-time-opt dlto").does("Inline device functions across files. Give it, or an lto_NN code, to the compiles and to the device link.", turnOn(&link.DeviceLTO)),
		flag("lto").does("The same as -dlto.", turnOn(&link.DeviceLTO)),
		single("archiver-binary arbin", "PATH").does("The archiver for -lib.", store(&link.Archiver)),
		flag("gen-opt-lto").skip("Device code is optimised when it is compiled."),
		choice("host-linker-script hls", "use-lcs", "gen-lcs").refuse(noLinkerScripts),
		flag("augment-host-linker-script aug-hls").refuse(noLinkerScripts),
		flag("relocatable-ptx reloc-ptx").refuse("The device link keeps machine code only. Name each GPU with -gencode."),
	}
}

func (p *parser) toolOptions() []option {
	const neverRun = "That tool has no part in a compile."
	return []option{
		words("compiler-options Xcompiler").does("Options for the host compiler.", p.addHostFlag),
		words("linker-options Xlinker").does("Options for the host linker.", p.addLinkerFlag),
		words("archive-options Xarchive").does("Options for the archiver.", collect(&p.Link.ArchiverFlags)),
		words("ptxas-options Xptxas").does("Options for ptxas.", collect(&p.Device.PtxasFlags)),
		words("fatbin-options Xfatbin").does("Options for fatbinary.", collect(&p.Device.FatbinaryFlags)),
		words("nvlink-options Xnvlink").does("Options for nvlink.", collect(&p.Link.NvlinkFlags)),
		words("cudafe-options Xcudafe").does("Options for nvcc's front end. Those that choose messages are honoured; any that could change code draws a warning.", collect(&p.cudafeWords)),
		words("cicc-options Xcicc").does("Options for nvcc's device compiler. -O levels are skipped; any that could change results draws a warning.", collect(&p.ciccWords)),
		flag("forward-unknown-to-host-compiler").does("Pass unknown options to the host compiler.", turnOn(&p.forwardToCompiler)),
		flag("forward-unknown-to-host-linker").does("Pass unknown options to the host linker.", turnOn(&p.forwardToLinker)),
		flag("forward-unknown-opts").does("Pass unknown options to both.", turnOn(&p.forwardToCompiler, &p.forwardToLinker)),
		words("nvasm-options Xnvasm").skip(neverRun),
		words("nvdisasm-options Xnvdisasm").skip(neverRun),
	}
}

func (p *parser) messageOptions() []option {
	const noNumbers = "Clang's messages have names, not numbers."
	warnings := &p.Warnings
	kinds := list("Werror", "").of("all-warnings", "cross-execution-space-call", "default-stream-launch",
		"deprecated-declarations", "ext-lambda-captures-this", "missing-launch-bounds", "reorder")
	ask := func(kind, subject string) option {
		return flag("W"+kind).does("Warn of "+subject+".", passOn(&warnings.Asked, kind))
	}
	return []option{
		flag("disable-warnings w").does("Show no warnings.", turnOn(&warnings.Disabled)),
		kinds.does("Make these warnings errors.", func(kind string) {
			if kind == "all-warnings" {
				warnings.AreErrors = true
			} else {
				warnings.ErrorKinds = append(warnings.ErrorKinds, kind)
			}
		}),
		flag("Wreorder").does("Warn of member initializers that are out of order.", turnOn(&warnings.Reorder)),
		ask("default-stream-launch", "a launch that names no stream"),
		ask("missing-launch-bounds", "a kernel without __launch_bounds__"),
		ask("ext-lambda-captures-this", "an extended lambda that captures this without naming it"),
		flag("Wno-deprecated-declarations").does("Do not warn of uses of deprecated names.", turnOn(&warnings.NoDeprecated)),
		list("diag-suppress", "NUMBER").does("Hide the messages that match these of nvcc's.", collect(&warnings.Suppress)),
		list("diag-warn", "NUMBER").does("Make warnings of the messages that match these of nvcc's.", collect(&warnings.Warn)),
		list("diag-error", "NUMBER").does("Make errors of the messages that match these of nvcc's.", collect(&warnings.Error)),
		boolean("brief-diagnostics brief-diag").does("Leave the source line out of messages. Default: false.", storeIs(&warnings.Brief, "true")),
		flag("Wno-deprecated-gpu-targets").skip("warpcc does not warn of old architectures."),
		flag("display-error-number err-no").skip(noNumbers),
		flag("no-display-error-number no-err-no").skip(noNumbers),
	}
}

func (p *parser) driverOptions() []option {
	driver := &p.Driver
	return []option{
		flag("help h").does("Show the options.", turnOn(&p.Query.Help)),
		flag("version V").does("Show the version.", turnOn(&p.Query.Version)),
		list(optionsFile+" optf", "FILE").does("Read more arguments from these files.", nil), // the scanner does it
		flag("verbose v").does("Show each command as it runs.", turnOn(&driver.Verbose)),
		flag("verbose2 v2").does("The same as -v.", turnOn(&driver.Verbose)),
		flag("dryrun").does("Show the commands, and run none.", turnOn(&driver.DryRun)),
		number("threads t").glued().does("Run at most N steps at once. 0, the default, means one for each processor.", storeNumber(&driver.Threads)),
		flag("keep").does("Keep the intermediate files.", turnOn(&driver.Keep)),
		flag("save-temps").does("The same as --keep.", turnOn(&driver.Keep)),
		single("keep-dir", "DIR").does("Where --keep puts the intermediate files.", store(&driver.KeepDir)),
		flag("objdir-as-tempdir objtemp").does("Put temporary files beside the object.", turnOn(&driver.TempBesideOut)),
		flag("clean-targets clean").does("Delete the files that the command would make.", turnOn(&driver.Clean)),
		single("time", "FILE").does("Append each step's time to a CSV file; - is standard output.", store(&driver.TimeTable)),
		single("fdevice-time-trace", "NAME").does("The same as --time-trace=NAME.json; - takes the name from -o.", store(&p.deviceTrace)),
		flag("jobserver").skip("A make jobserver is always used when there is one."),
		flag("dont-use-profile noprof").skip("warpcc never reads nvcc.profile."),
	}
}

func (p *parser) ownOptions() []option {
	return []option{
		flag("no-cache").does("Neither read nor write the cache.", turnOn(&p.Driver.NoCache)),
		choice("stdlib", string(Libstdcxx), string(Libcxx), string(MSVC)).does("The C++ standard library. Default: the host compiler's.", store(&p.Host.Stdlib)),
		single("host-triple", "TRIPLE").does("The machine that host code is for.", store(&p.Host.Triple)),
		choice("long-double", "exact", "fast").does("Compute long double in kernels as the host does, or in double. Default: exact.", storeIs(&p.Device.FastLongDouble, "fast")),
		list("device-lib", "FILE").does("Source or bitcode whose functions replace the device library's.", collect(&p.Device.Libraries)),
		single("device-triple", "TRIPLE").does("The device that OpenCL C is compiled for.", store(&p.OpenCL.Triple)),
		flag("- S").does("Write the assembly of OpenCL C.", p.stopAt(ModeAssembly)),
		named("- cl-", shapePrefix, "").does("OpenCL's build options, such as -cl-std=CL3.0.", collect(&p.OpenCL.Flags)),
		flag("strict").does("Make no repairs to source that only nvcc accepts.", turnOn(&p.Driver.Strict)),
		flag("explain-repairs").does("Show the repairs as a patch.", turnOn(&p.Driver.ExplainRepairs)),
		choice("diagnostics-format", "text", "sarif").does("The form of messages. Default: text.", storeIs(&p.Warnings.SARIF, "sarif")),
		flag("time-report").does("Show where the time went, and why the cache hit or missed.", turnOn(&p.Driver.TimeReport)),
		single("time-trace", "FILE").does("Write a trace of the steps, for Perfetto.", store(&p.Driver.TimeTrace)),
	}
}
