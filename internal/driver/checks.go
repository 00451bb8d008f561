package driver

import (
	"encoding/json"
	"os"
	"slices"

	"warpcc/internal/format/fatbin"
	"warpcc/internal/plan"
	"warpcc/internal/report/check"
	"warpcc/internal/report/diag"
	"warpcc/internal/report/inspect"
	"warpcc/internal/sys/output"
)

func (e *execution) checkAgreement(action plan.Check) ([]diag.Message, error) {
	host, err := check.Read(action.Host)
	if err != nil {
		return nil, err
	}
	var devices []check.Device
	for _, device := range action.Devices {
		summary, err := check.Read(device.File)
		if err != nil {
			return nil, err
		}
		devices = append(devices, check.Device{GPU: device.GPU.Real(), Summary: summary})
	}
	speller := diag.Speller{CurrentDir: e.setting.CurrentDir, Source: action.Source}
	messages := check.Compare(action.Source, host, devices, action.Policy)
	for i, message := range messages {
		messages[i] = speller.SpellAll(message)
	}
	if slices.ContainsFunc(messages, diag.Message.IsError) {
		return messages, ErrReported
	}
	return messages, recordReferences(action.Output, check.References(devices, speller))
}

func recordReferences(path string, references []check.Reference) (err error) {
	var text []byte
	if len(references) > 0 {
		if text, err = json.Marshal(references); err != nil {
			return err
		}
	}
	return output.WriteBytes(path, text)
}

func showResources(action plan.ShowResources) ([]diag.Message, error) {
	var code inspect.Code
	for kind, files := range map[fatbin.Kind][]plan.ForGPU{fatbin.Cubin: action.Cubins, fatbin.PTX: action.PTX} {
		for _, file := range files {
			data, err := os.ReadFile(file.File)
			if err == nil {
				err = code.Add(kind, file.GPU, data)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	return diag.Parse(code.Report(action.Title)), nil
}
