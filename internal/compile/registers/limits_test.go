package registers

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"warpcc/internal/format/fatbin"
)

func ptxOf(note, bounds, body string) []byte {
	return fmt.Appendf(nil, "// largest block of k: %s\n.extern .entry other\n(\n)\n;\n\t// .entry x(\n"+
		".visible .entry k(\n\t.param .u64 k_param_0\n) // @k\n%s{\n%s\tret;\n}\n", note, bounds, body)
}

func TestLimitForBlock(t *testing.T) {
	for threads, want := range map[int]int{0: 255, 256: 255, 257: 168, 384: 168, 512: 128, 513: 96, 768: 80, 896: 72, 897: 64, 1024: 64} {
		if got := limitFor(threads); got != want {
			t.Errorf("%d threads: got %d registers, want %d", threads, got, want)
		}
	}
}

func TestFit(t *testing.T) {
	const noTrial, failedTrial = -1, -2
	for name, test := range map[string]struct {
		note, bounds, body string
		relocatable        bool
		registers, spill   int
		want               int
	}{
		"fits":                        {note: "1024", registers: 64, spill: noTrial},
		"named block":                 {note: "1024", registers: 200, spill: noTrial, want: 64},
		"odd block":                   {note: "768", registers: 90, spill: noTrial, want: 80},
		"small blocks only":           {note: "256", registers: 72, spill: noTrial},
		"unknown block":               {registers: 72, spill: 64, want: 64},
		"unknown block, much spilled": {registers: 72, spill: 72},
		"unknown block, far too many": {registers: 200, spill: noTrial},
		"unknown block, far, free":    {registers: 128, want: 64},
		"unknown block, far, spilled": {registers: 112, spill: 8},
		"unknown block, half":         {registers: 140, want: 128},
		"named and unknown":           {note: "768 or more", registers: 90, spill: 200, want: 80},
		"ptxas refuses":               {registers: 72, spill: failedTrial},
		"launch bounds":               {note: "1024", bounds: ".maxntid 256\n", registers: 72, spill: noTrial},
		"own limit":                   {note: "1024", bounds: ".maxnreg 72\n", registers: 72, spill: noTrial},
		"call":                        {note: "1024", body: "\tcall.uni f;\n", registers: 72, spill: noTrial, want: 64},
		"relocatable call":            {note: "1024", body: "\tcall.uni f;\n", relocatable: true, registers: 72, spill: noTrial},
	} {
		t.Run(name, func(t *testing.T) {
			ptx := ptxOf(test.note, test.bounds, test.body)
			module := Parse(ptx, test.relocatable)
			limits := module.Fit([]fatbin.Kernel{{Symbol: "k", Registers: test.registers, Frame: 16}}, func([]byte, []string) []fatbin.Kernel {
				if test.spill == noTrial {
					t.Error("ptxas ran again")
				}
				if test.spill == failedTrial {
					return nil
				}
				return []fatbin.Kernel{{Symbol: "k", Frame: 16 + test.spill}}
			})
			want := string(ptx)
			if test.want != 0 {
				want = strings.Replace(want, "{", fmt.Sprintf(".maxnreg %d {", test.want), 1)
			}
			if got := string(module.With(limits)); got != want {
				t.Errorf("got\n%s\nwant\n%s", got, want)
			}
		})
	}
}

func TestForOtherGPUs(t *testing.T) {
	takes := func(registers int) []fatbin.Kernel { return []fatbin.Kernel{{Symbol: "k", Registers: registers}} }
	for name, test := range map[string]struct {
		note         string
		free         []fatbin.Kernel
		fitted, want Limits
	}{
		"near the limit":  {note: "1024", free: takes(56), want: Limits{"k": 64}},
		"far within":      {note: "1024", free: takes(32)},
		"no machine code": {note: "512", want: Limits{"k": 128}},
		"small blocks":    {note: "256"},
		"after a trial":   {free: takes(72), fitted: Limits{"k": 64}, want: Limits{"k": 64}},
	} {
		if got := Parse(ptxOf(test.note, "", ""), false).ForOtherGPUs(test.free, test.fitted); !maps.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
