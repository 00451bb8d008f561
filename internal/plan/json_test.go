package plan

import (
	"encoding/json"
	"reflect"
	"slices"
	"testing"
)

func stepsOfEveryKind(t *testing.T) (steps []Step) {
	t.Helper()
	for _, line := range []string{
		"--stdlib=msvc -dlink k.obj parts.lib",
		"-c k.cu -arch=sm_90 -MD -res-usage", "-ptx k.cu", "-E k.cu", "-M k.cu", "-fatbin k.cu -arch=all-major",
		"-rdc=true k.cu main.c -run", "-dlink a.o b.o", "-ptx k.cl", "-dlink -dlto -arch=sm_90 k.cu other.cu",
	} {
		steps = append(steps, planOf(t, line).Steps...)
	}
	return steps
}

func TestStepsSurviveStorage(t *testing.T) {
	unseen := actionKinds()
	for _, step := range stepsOfEveryKind(t) {
		var stored Step
		text, err := json.Marshal(step)
		if err == nil {
			err = json.Unmarshal(text, &stored)
		}
		if err != nil || !reflect.DeepEqual(stored, step) {
			t.Errorf("%s comes back as %#v, %v", text, stored, err)
		}
		unseen = slices.DeleteFunc(unseen, func(kind Action) bool { return reflect.TypeOf(kind) == reflect.TypeOf(step.Action) })
	}
	for _, kind := range unseen {
		t.Errorf("no plan has a %T", kind)
	}
}

func TestStepsWriteNoInput(t *testing.T) {
	for _, step := range stepsOfEveryKind(t) {
		for _, output := range step.Outputs {
			if slices.Contains(step.Inputs, output) {
				t.Errorf("%s reads and writes %s", step.Name, output)
			}
		}
	}
}
