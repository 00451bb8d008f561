package plan

import "slices"

// Tracing is a GPU's pass changed to write its optimised IR with debug information, which tells where
// in the source a later failure lies.
func (p Pass) Tracing(output string) Pass {
	p.Job = slices.Concat(p.Job, []string{"-emit-llvm", "-gline-tables-only", "-fno-crash-diagnostics"}, frontEnd("-debug-info-kind=limited"))
	p.Output, p.Depfile, p.PTXHeader, p.Lowering.StopAtIR = output, "", PTXHeader{}, true
	return p
}

// PassesBehind lists the GPUs' passes that a file is made from.
func (p Plan) PassesBehind(file string) (passes []Pass) {
	wanted := map[string]bool{file: true}
	for _, step := range slices.Backward(p.Steps) {
		if !slices.ContainsFunc(step.Outputs, func(output string) bool { return wanted[output] }) {
			continue
		}
		for _, input := range step.Inputs {
			wanted[input] = true
		}
		if pass, ok := step.Action.(Pass); ok && !pass.IsHost() {
			passes = slices.Insert(passes, 0, pass)
		}
	}
	return passes
}
