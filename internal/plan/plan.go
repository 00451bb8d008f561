// Package plan turns a request into the steps that carry it out. It touches neither files nor
// processes, so --dryrun, -v and the tests see what will really run.
package plan

import (
	"slices"

	"warpcc/internal/sys/run"
)

// Plan is a list of steps in which each comes after those that write its inputs.
type Plan struct {
	Steps    []Step
	Warnings []string // about the command line
	Scratch  []string // outputs that lie outside the work directory, and are no results
}

// Step is one action with the files that it reads and writes, which differ but for the archive that -lib adds to.
// Headers and libraries are not known before it runs.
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
type Tool struct {
	run.Command
	IsReusable bool `json:",omitzero"` // whether it is slow, and its outputs follow from its command and its inputs alone
	KeepsOld   bool `json:",omitzero"` // whether it would leave an output that is already there as it is
}

// Embed finishes a host object: it names the symbols as nvcc does and, unless Fatbin is empty, puts
// that in place of the placeholder.
type Embed struct {
	Object, Fatbin, Output string
	References             string // what Check has written, to be kept in the object; may be empty
	ModuleID               string // hex digits that name relocatable device code
	PrivateStubs           bool
	Bitcode                Bitcode `json:",omitzero"`
}

// Transcribe copies the device code of an object or library for Windows into a file that nvlink can read.
type Transcribe struct {
	Input, Output string
	IsLibrary     bool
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
		// Of two steps that write one file, as with a shared depfile, the later must have the last word.
		for _, file := range slices.Concat(step.Inputs, step.Outputs) {
			if earlier, ok := writer[file]; ok && !slices.Contains(after[i], earlier) {
				after[i] = append(after[i], earlier)
			}
		}
		for _, file := range step.Outputs {
			writer[file] = i
		}
	}
	return after
}
