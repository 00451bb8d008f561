package plan

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"warpcc/internal/options"
	"warpcc/internal/target"
	"warpcc/internal/toolchain"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// exampleSetting has a Clang that is older than its toolkit, and so does not know sm_100f.
func exampleSetting() Setting {
	gpus := []target.Arch{{Number: 75}, {Number: 80}, {Number: 90}, {Number: 90, Variant: target.Specific}, {Number: 100}}
	return Setting{
		Toolchain: toolchain.Toolchain{
			Clang: toolchain.Clang{Path: "clang", Version: toolchain.Version{Major: 22}, GPUs: gpus, MaxPTX: 90},
			CUDA: toolchain.CUDA{
				Version: toolchain.Version{Major: 13, Patch: 88}, MaxPTX: 90,
				GPUs: append(gpus, target.Arch{Number: 100, Variant: target.Family}), DefaultGPU: gpus[0],
				IncludeDir: "/cuda/include", CCCLDir: "/cuda/include/cccl", LibraryDir: "/cuda/lib64", LinkStubDir: "/cuda/bin/crt",
				Libdevice: "/cuda/libdevice.bc", Ptxas: "ptxas", Fatbinary: "fatbinary", Nvlink: "nvlink",
			},
			Host: toolchain.Host{CC: []string{"gcc"}, CXX: []string{"g++"}, Archiver: "ar", Triple: "x86_64-linux-gnu"},
		},
		Headers: "/warpcc/include", Plugin: "/warpcc/plugin.so", Library: DeviceLibrary{"/warpcc/math.bc", "/warpcc/wide.bc"},
		CurrentDir: "/project", WorkDir: "/tmp",
	}
}

func TestGoldenPlans(t *testing.T) {
	for name, line := range map[string]string{
		"object":      "-c k.cu -arch=sm_90 -O2 -g -MD -Iinclude -DN=1",
		"family":      "-cubin k.cu -gencode arch=compute_100f,code=sm_100f --use_fast_math -lineinfo",
		"relocatable": "-rdc=true -arch=sm_80 k.cu main.c libparts.a -o program",
	} {
		t.Run(name, func(t *testing.T) {
			got, path := "warpcc "+line+"\n"+describe(t, line), filepath.Join("testdata", name+".golden")
			if *update {
				if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(path)
			if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
				t.Errorf("%v\n%s\nif the change is meant, run this test with -update", err, diff)
			}
		})
	}
}

func planOf(t *testing.T, line string) Plan {
	t.Helper()
	request, _, err := options.Parse(strings.Fields(line), func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	setting := exampleSetting()
	if strings.HasSuffix(line, ".cl") {
		setting.OpenCLTools.Triple = target.NVPTX
	}
	cuda := setting.Toolchain.CUDA
	if setting.Codes, _, err = request.Device.Selection.Resolve(target.Toolkit{GPUs: cuda.GPUs, Default: cuda.DefaultGPU}); err != nil {
		t.Fatal(err)
	}
	planned, err := Build(request, setting)
	if err != nil {
		t.Fatal(err)
	}
	return planned
}

// describe prints each step with those that it waits for, and an option on each line.
func describe(t *testing.T, line string) string {
	t.Helper()
	planned := planOf(t, line)
	var text strings.Builder
	layout := strings.NewReplacer(" -Xclang ", "\n    -Xclang ", " -mllvm ", "\n    -mllvm ", " -", "\n    -")
	for i, after := range planned.Dependencies() {
		step := planned.Steps[i]
		fmt.Fprintf(&text, "\n%d. %s, after %v\n  %s\n", i, step.Name, after, layout.Replace(step.Action.String()))
	}
	return text.String()
}
