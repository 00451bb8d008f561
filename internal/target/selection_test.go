package target

import (
	"strings"
	"testing"
)

func toolkitOfCUDA13(t *testing.T) Toolkit {
	t.Helper()
	toolkit := Toolkit{Default: Arch{Number: 75}}
	for name := range strings.FieldsSeq("121 120 110 103 103a 103f 100 100a 100f 90 90a 89 88 87 86 80 75") {
		gpu, err := ParseArch("sm_" + name)
		if err != nil {
			t.Fatal(err)
		}
		toolkit.GPUs = append(toolkit.GPUs, gpu)
	}
	return toolkit
}

// outcome writes each pass as VIRTUAL:OUTPUTS, with ? for an implied one, and then any warnings or error.
func outcome(s Selection, toolkit Toolkit) string {
	codes, warnings, err := s.Resolve(toolkit)
	if err != nil {
		return err.Error()
	}
	var passes []string
	for _, code := range codes {
		var outputs []string
		for _, cubin := range code.Cubins {
			outputs = append(outputs, cubin.String())
		}
		if code.EmbedPTX {
			outputs = append(outputs, "ptx")
		}
		if code.Implied {
			outputs = append(outputs, "?")
		}
		passes = append(passes, code.Virtual.String()+":"+strings.Join(outputs, ","))
	}
	return strings.Join(append(passes, warnings...), " ")
}

// selection reads "ARCH CODE...; ARCH CODE...": first -arch and -code, then each -gencode.
func selection(text string) (s Selection) {
	for i, part := range strings.Split(text, ";") {
		if names := strings.Fields(part); i > 0 {
			s.Gencodes = append(s.Gencodes, Gencode{names[0], names[1:]})
		} else if len(names) > 0 {
			s.Arch, s.Codes = names[0], names[1:]
		}
	}
	return s
}

func TestResolve(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "75:75,ptx",
		"sm_90":                             "90:90,ptx",
		"compute_90":                        "90:ptx",
		"lto_90":                            "90:90",
		"sm_90a":                            "90a:90a,ptx 90:ptx,?",
		"compute_100f":                      "100f:ptx 100:ptx,?",
		"sm_90a; compute_90 sm_90":          "90a:90a,ptx 90:90,ptx",
		"all":                               "75:75 80:80 86:86 87:87 88:88 89:89 90:90 100:100 103:103 110:110 120:120,ptx 121:121",
		"all-major":                         "75:75 80:80 90:90 100:100 110:110 120:120,ptx",
		"native":                            "75:75,ptx -arch=native found no GPU; compiling for the default, sm_75",
		"compute_80 compute_80 sm_86 sm_90": "80:86,90,ptx",
		"compute_100f sm_103 sm_103a":       "100f:103f,103a",
		"; compute_90 sm_90; compute_80 sm_80; compute_90 compute_90 lto_90": "90:90,ptx 80:80",
	} {
		if got := outcome(selection(text), toolkitOfCUDA13(t)); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestResolveNative(t *testing.T) {
	toolkit := toolkitOfCUDA13(t)
	toolkit.Native = []Arch{{Number: 90}, {Number: 80}, {Number: 90}}
	if got := outcome(selection("native"), toolkit); got != "90:90 80:80" || !selection("native").NeedsNative() {
		t.Errorf("got %q", got)
	}
}

func TestResolveErrors(t *testing.T) {
	for text, want := range map[string]string{
		"sm_52":                 "this CUDA toolkit has sm_75, sm_80",
		"sm_80a":                "unsupported",
		"90":                    "names look like",
		"sm_090":                "names look like",
		"sm_90af":               "names look like",
		"sm_80 sm_80":           "must be a virtual one",
		"all sm_80":             "must be a virtual one",
		"compute_90 sm_80":      "incompatible",
		"compute_80 compute_90": "incompatible",
		"compute_90a sm_90":     "incompatible",
		"compute_100f sm_110":   "incompatible",
	} {
		if got := outcome(selection(text), toolkitOfCUDA13(t)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if got := outcome(Selection{Codes: []string{"sm_80"}}, toolkitOfCUDA13(t)); !strings.Contains(got, "-code needs -arch") {
		t.Errorf("-code alone: got %q", got)
	}
}
