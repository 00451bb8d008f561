package plan

import (
	"encoding/json"
	"fmt"
	"reflect"
)

// actionKinds has a value of each type of action. A step's stored form names the type.
func actionKinds() []Action {
	return []Action{
		FrontEnd{}, BackEnd{}, Assemble{}, Tool{}, Check{}, ShowResources{}, Embed{}, Transcribe{}, TakeModules{}, ReplaceCode{}, ResolveBuiltins{}, Publish{}, MergeRules{}, Execute{},
	}
}

type storedStep struct {
	Name    string          `json:"name"`
	Kind    string          `json:"kind"`
	Action  json.RawMessage `json:"action"`
	Inputs  []string        `json:"inputs"`
	Outputs []string        `json:"outputs"`
}

// Kind names the type of the step's action.
func (s Step) Kind() string { return reflect.TypeOf(s.Action).Name() }

// MarshalJSON gives all that it takes to carry out the step.
func (s Step) MarshalJSON() ([]byte, error) {
	action, err := json.Marshal(s.Action)
	if err != nil {
		return nil, err
	}
	return json.Marshal(storedStep{s.Name, s.Kind(), action, s.Inputs, s.Outputs})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (s *Step) UnmarshalJSON(text []byte) error {
	var stored storedStep
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	for _, kind := range actionKinds() {
		if action := reflect.New(reflect.TypeOf(kind)); action.Elem().Type().Name() == stored.Kind {
			err := json.Unmarshal(stored.Action, action.Interface())
			*s = Step{stored.Name, action.Elem().Interface().(Action), stored.Inputs, stored.Outputs}
			return err
		}
	}
	return fmt.Errorf("there is no kind of step called %q", stored.Kind)
}
