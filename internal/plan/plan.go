// Package plan turns a request into the steps that carry it out. It touches neither files nor
// processes, so --dryrun, -v and the tests see what will really run.
package plan

import (
	"slices"

	"warpcc/internal/sys/run"
	"warpcc/internal/target"
)

// Plan is a list of steps in which each comes after those that write its inputs.
type Plan struct {
	Steps    []Step
	Warnings []string // about the command line
}

// Step is one action with the files that it reads and writes, headers and libraries aside.
type Step struct {
	Name    string // for people, such as "ptxas sm_90"
	Action  Action
	Inputs  []string
	Outputs []string
}

// Action is one of the types below.
type Action interface {
	// String gives the action as -v prints it.
	String() string
}

// Tool runs a program.
type Tool struct{ run.Command }

// Pass runs Clang over a CUDA source, for the host or for one GPU.
type Pass struct {
	Clang   string
	GPU     target.Arch // zero in the host pass
	Flags   []string    // the same for every file of a build; with the next three, they key precompiled headers
	Macros  []string    // the user's -D and -U
	Search  []string    // the user's -I and -isystem
	Prelude string      // the header that comes before all others
	Forced  []string    // the user's -include files
	Job     []string    // particular to this compile
	Source  string
	Output  string

	// Overlays are flags that lay repaired copies over headers. SourceText is the file that stands in for Source.
	Overlays   []string
	SourceText string

	Depfile           string // where to list the headers; may be empty
	SkipSystemHeaders bool

	PTXHeader PTXHeader // set where Clang cannot write the right one

	FlagsMaySearch bool // whether Flags could name include directories of the user's too
}

// PTXHeader is the version and the target that a PTX file declares.
type PTXHeader struct {
	Version int // 90 for 9.0
	Target  target.Arch
}

// Embed finishes a host object: it names the symbols as nvcc does and, unless Fatbin is empty, puts
// that in place of the placeholder.
type Embed struct {
	Object, Fatbin, Output string
	ModuleID               string // hex digits that name relocatable device code
	PrivateStubs           bool
}

// Publish joins files into a result, or onto standard output if Output is empty.
type Publish struct {
	Parts    []string
	Output   string
	Epilogue string // text that follows the parts
}

// MergeRules writes one make rule for each source, naming the headers of all its passes.
type MergeRules struct {
	Rules  []RuleParts
	Phony  bool
	Output string // standard output if empty
}

// RuleParts are the depfiles of one source.
type RuleParts struct {
	Target string // already escaped
	Source string
	Parts  []string
	Others []string // files that no pass reads as a header
}

// Execute runs the user's program.
type Execute struct{ run.Command }

// Dependencies gives, for each step, the earlier steps that it must wait for.
func (p Plan) Dependencies() [][]int {
	writer := map[string]int{}
	after := make([][]int, len(p.Steps))
	for i, step := range p.Steps {
		for _, file := range slices.Concat(step.Inputs, step.Outputs) {
			if earlier, ok := writer[file]; ok {
				after[i] = append(after[i], earlier)
			}
		}
		for _, file := range step.Outputs {
			writer[file] = i
		}
	}
	return after
}
