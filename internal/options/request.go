// Package options turns nvcc's command line into a Request.
package options

import "warpcc/internal/target"

// Request is everything that a command line asks for, with nvcc's defaults filled in.
type Request struct {
	Query     Query
	Mode      Mode
	Inputs    []Input
	Output    string // -o
	OutputDir string // -odir

	OptionsFiles []ArgumentFile

	Preprocessor Preprocessor
	Dependencies Dependencies
	Host         Host
	Device       Device
	Link         Link
	Warnings     Warnings
	Driver       Driver
	OpenCL       OpenCL
}

// ArgumentFile is a file from which some of the arguments came.
type ArgumentFile struct {
	Path string
	Args []string
}

// Query is a question about the compiler, answered in place of a compile.
type Query struct {
	Help        bool
	Version     bool
	ListReal    bool // --list-gpu-code
	ListVirtual bool // --list-gpu-arch
}

// Mode is the last stage to run.
type Mode int

// The modes.
const (
	ModeLink Mode = iota
	ModeCompile
	ModePTX
	ModeCubin
	ModeFatbin
	ModePreprocess
	ModeDependencies
	ModeDeviceLink       // -dlink
	ModeDeviceLinkCubin  // -dlink -cubin
	ModeDeviceLinkFatbin // -dlink -fatbin
	ModeArchive          // -lib
	ModeAssembly         // -S, for OpenCL C
)

// Kind is what an input file holds.
type Kind int

// The kinds of input.
const (
	KindCUDA Kind = iota
	KindC
	KindCXX
	KindPreprocessedC
	KindPreprocessedCXX
	KindAssembly
	KindAssemblyWithMacros
	KindPTX
	KindCubin
	KindFatbin
	KindOpenCL
	KindObject
	KindArchive
	KindSharedLibrary
	KindProgram // the only input of -run
)

// Input is a file named on the command line.
type Input struct {
	Path string
	Kind Kind
}

// Preprocessor holds the options that every pass shares.
type Preprocessor struct {
	Macros      []string // -DNAME=VALUE and -UNAME, in the order given
	IncludeDirs []string
	SystemDirs  []string
	PreIncludes []string
}

// Dependencies describes the make rule to write.
type Dependencies struct {
	WithCompile bool // -MD, -MMD
	SkipSystem  bool // -MM, -MMD
	Phony       bool // -MP
	File        string
	Target      string // -MT, already escaped for make
}

// Stdlib is a C++ standard library.
type Stdlib string

// The libraries. The default is the host compiler's own.
const (
	StdlibDefault Stdlib = ""
	Libstdcxx     Stdlib = "libstdc++"
	Libcxx        Stdlib = "libc++"
	MSVC          Stdlib = "msvc"
)

// Switch is "true", "false", or empty where the default depends on the toolkit.
type Switch string

// Or gives the user's choice, or else the default.
func (s Switch) Or(fallback bool) bool { return orDefault(string(s), fallback) }

// Host holds the options for host code and for the C++ language.
type Host struct {
	Compiler          string   // -ccbin: a program or a directory
	Flags             []string // -Xcompiler and forwarded options, one word each
	Triple            string
	Stdlib            Stdlib
	VisualStudio      []string // Clang's flags that locate Visual C++ and the Windows SDK
	Standard          string   // such as "c++17"; empty without -std
	Optimize          string   // the digits of -O; empty without it
	Debug             bool
	Profile           bool
	NoExceptions      bool
	TemplateDepth     string
	TemplateBacktrace string
	PerThreadStream   bool
	StaticStubs       Switch // -static-global-template-stub
	HiddenEntities    Switch // -device-entity-has-hidden-visibility
}

// Device holds the options for GPU code.
type Device struct {
	Selection        target.Selection
	Relocatable      bool
	Extensible       bool // -ewp
	KeepFunctions    bool
	ToolsPatch       bool // -astoolspatch
	Debug            bool
	OptimizeDebug    bool // -dopt on
	LineInfo         bool
	FastMath         bool // approximate intrinsics; the next four are already resolved
	FlushToZero      bool
	PreciseDivision  bool
	PreciseSqrt      bool
	FuseMultiplyAdd  bool
	ExtendedLambda   bool
	RelaxedConstexpr bool
	InlineRemarks    bool   // -opt-info=inline
	FastCompile      string // -Ofc: "min", "mid", "max" or empty
	MaxRegisters     int    // 0 means no limit
	ResourceUsage    bool
	FastLongDouble   bool     // --long-double=fast
	Libraries        []string // --device-lib
	PtxasFlags       []string // -Xptxas, and options that only ptxas acts on
	FatbinaryFlags   []string // -Xfatbin, and options that only fatbinary acts on
}

// Runtime says how the CUDA runtime is linked.
type Runtime int

// The values of -cudart.
const (
	RuntimeStatic Runtime = iota
	RuntimeShared
	RuntimeNone
)

// Link holds the options for the device link, the host link and the archiver.
type Link struct {
	Shared          bool
	Partial         bool // -r
	SkipDeviceLink  bool
	DeviceLTO       bool
	Runtime         Runtime
	NoDeviceRuntime bool
	Libraries       []string
	LibraryDirs     []string
	Flags           []string // for the linking compiler, in order: "-Xlinker", word pairs and forwarded options
	NvlinkFlags     []string
	Archiver        string
	ArchiverFlags   []string
}

// Warnings holds the options that choose and shape messages.
type Warnings struct {
	Disabled     bool     // -w
	AreErrors    bool     // -Werror all-warnings
	ErrorKinds   []string // the other values of -Werror
	Asked        []string // the kinds of -Werror that are only to be warned of
	Reorder      bool
	NoDeprecated bool
	Brief        bool
	Suppress     []string // nvcc's message numbers and tags, from -diag-suppress and -Xcudafe
	Warn         []string
	Error        []string
	Off          []string // warpcc's own warnings, from -Wno-NAME
	SARIF        bool
}

// Driver holds the options that change how the work is done, not its result.
type Driver struct {
	DryRun         bool
	Verbose        bool
	Keep           bool
	KeepDir        string
	TempBesideOut  bool // -objtemp
	Clean          bool
	Threads        int // 0 means one for each processor, and is the default
	NoCache        bool
	Run            bool
	RunArgs        []string
	TimeTable      string // -time
	TimeReport     bool
	TimeTrace      string // --time-trace, -fdevice-time-trace
	Strict         bool
	ExplainRepairs bool
}

// OpenCL holds the options for OpenCL C inputs.
type OpenCL struct {
	Triple string
	GPU    string   // -arch, as written
	Flags  []string // -cl-*
}
