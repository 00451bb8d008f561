package driver

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"warpcc/internal/format/object"
	"warpcc/internal/plan"
	"warpcc/internal/report/diag"
	"warpcc/internal/sys/output"
)

func transcribe(action plan.Transcribe) error {
	var twin bytes.Buffer
	if err := object.Transcribe(&twin, action.Input, action.IsLibrary); err != nil {
		return fmt.Errorf("cannot use %s: %w", action.Input, err)
	}
	return output.WriteBytes(action.Output, twin.Bytes())
}

// beforeTranscription makes a run of nvlink, and its messages, name the user's files and not their twins.
func (e *execution) beforeTranscription(link plan.Step, printed []diag.Message) (plan.Step, []diag.Message) {
	link.Inputs = slices.Clone(link.Inputs)
	for _, step := range e.steps.Steps {
		action, transcribes := step.Action.(plan.Transcribe)
		if twin, replaces := step.Action.(plan.ReplaceCode); replaces {
			action, transcribes = plan.Transcribe{Input: twin.Input, Output: twin.Output}, true
		}
		at := slices.Index(link.Inputs, action.Output)
		if !transcribes || at < 0 {
			continue
		}
		link.Inputs[at] = action.Input
		twin, err := regexp.Compile(regexp.QuoteMeta(action.Output) + `(:\d+\.o)?`) // fails for a name that is not UTF-8
		for i := 0; err == nil && i < len(printed); i++ {
			printed[i].Text = twin.ReplaceAllLiteralString(printed[i].Text, action.Input)
			printed[i].Rendered = twin.ReplaceAllLiteralString(printed[i].Rendered, action.Input)
		}
	}
	return link, printed
}
