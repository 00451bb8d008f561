package plan

import (
	"cmp"
	"os"
	"slices"

	"warpcc/internal/sys/cache"
	"warpcc/internal/sys/run"
	"warpcc/internal/target"
	"warpcc/plugin"
)

// FrontEnd reads a pass's source and writes its module. It may try again, with the source repaired or without
// precompiled headers, which changes neither what it reads nor what it writes.
type FrontEnd struct{ Pass }

// BackEnd optimises a pass's module and writes its PTX or its object. Where the FrontEnd is in the same run, one
// process does both, and no file passes between them.
type BackEnd struct{ Pass }

// Pass is Clang's work on a CUDA source, for the host or for one GPU.
type Pass struct {
	Clang   string
	GPU     target.Arch // zero in the host pass
	Flags   []string    // the same for every file of a build; with the next three, they key precompiled headers
	Macros  []string    // the user's -D and -U
	Search  []string    // the user's -I and -isystem
	Prelude string      // the header that comes before all others
	Forced  []string    // the user's -include files
	Job     []string    // particular to this compile's front end
	Emit    []string    // for the back end
	Source  string
	Module  string // LLVM's bitcode, before it is optimised
	Output  string
	Leader  string // the module of an earlier GPU, which serves this one too unless the source tells them apart

	Summary           string // where to write what the checks need; may be empty
	Depfile           string // where to list the headers; may be empty
	SkipSystemHeaders bool

	PTXHeader PTXHeader // set where Clang cannot write the right one
	StopsAtIR bool      // whether Emit asks for LLVM's IR

	FlagsMaySearch bool // whether Flags could name include directories of the user's too
	IsReusable     bool // whether the back end reads nothing but the module, and writes nothing but the output
	MaySplit       bool // whether the back end may take a large module in pieces
	KeepsModule    bool `json:",omitzero"` // whether a step besides the back end reads the module
	IsRepeatable   bool // whether the front end reads nothing but the source, its headers and the toolchain

	// While the front end runs: where the plugin lists what it reads, and the repairs that have been found so far.
	Reads        string        `json:"-"`
	HeaderCopies []plugin.Copy `json:"-"`
	SourceCopy   plugin.Copy   `json:"-"`
}

// PTXHeader is the version and the target that a PTX file declares.
type PTXHeader struct {
	Version int // 90 for 9.0
	Target  target.Arch
}

// IsHost reports whether this is the host pass.
func (p Pass) IsHost() bool { return p.GPU == target.Arch{} }

// HasDebugInfo errs towards yes.
func (p Pass) HasDebugInfo() bool {
	return slices.ContainsFunc(p.Flags, func(flag string) bool { return hasAnyPrefix(flag, "-g", "--debug") })
}

func (p Pass) side() string { return choose(p.IsHost(), "host", p.GPU.Virtual()) }

// Command is the whole pass as it runs without precompiled headers.
func (p Pass) Command() run.Command {
	return p.CommandWith(prefixed("-include", append([]string{p.Prelude}, p.Forced...)))
}

// CommandWith is the whole pass with the given flags in place of those that include the prelude and the
// forced headers.
func (p Pass) CommandWith(headers []string) run.Command {
	files := plugin.Options{Summary: p.Summary, Reads: cmp.Or(p.Reads, p.Depfile), Copies: p.HeaderCopies}
	if p.SourceCopy != (plugin.Copy{}) {
		files.Copies = append(slices.Clip(files.Copies), p.SourceCopy)
	}
	return run.New(p.Clang, p.Flags, p.Search, p.Macros, headers, files.Flags(), p.Job, p.Emit).With(p.Source, "-o", p.Output)
}

func (f FrontEnd) String() string {
	f.Job, f.Output = slices.Concat(f.Job, plugin.Options{Save: f.Module, Stop: true}.Flags()), os.DevNull
	return f.Command().String()
}

// Command compiles an empty source with the pass's own flags, and the plugin puts the module in its place. Given the
// module itself, Clang would take some of those flags for the front end's.
func (b BackEnd) Command() run.Command {
	return run.New(b.Clang, b.Flags, b.Emit, plugin.Options{Load: b.Module}.Flags()).With(os.DevNull, "-o", b.Output)
}

func (b BackEnd) String() string { return b.Command().String() }

// Key names the result, given the identity of the tools and a digest of the module.
func (b BackEnd) Key(tools, module string) cache.Key {
	b.Module, b.Output = "", ""
	return cache.NewKey("code").Add("tools", tools).Add("command", b.Command().Args...).
		Add("target", b.PTXHeader.Target.String()).Add("module", module).Key()
}

// addPass plans a pass's two steps, and returns its depfile if it has one.
func (b *builder) addPass(pass Pass, inputs []string) []string {
	depfile := when(pass.Depfile != "", pass.Depfile)
	pass.IsRepeatable = len(inputs) == 0 && !slices.ContainsFunc(b.Host.Flags, bringsOtherFiles)
	b.add("clang "+pass.side(), FrontEnd{pass}, append([]string{pass.Source}, inputs...),
		slices.Concat([]string{pass.Module}, depfile, when(pass.Summary != "", pass.Summary))...)
	b.add("back end "+pass.side(), BackEnd{pass}, []string{pass.Module}, pass.Output)
	return depfile
}
