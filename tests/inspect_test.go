package tests

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"warpcc/internal/format/archive"
	"warpcc/internal/report/inspect"
)

const crowdedKernel = `extern "C" __global__ void __launch_bounds__(1024) crowded(double *p, float *q, int stride) {
  __shared__ float staged[100];
  double wide[40];
  float narrow[21];
#pragma unroll
  for (int i = 0; i < 40; i++) wide[i] = p[i * stride], narrow[i / 2] = q[i * stride];
  staged[threadIdx.x] = *q;
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 40; i++) p[i * stride + 1] = wide[39 - i] * wide[i] + narrow[i / 2] + staged[stride];
}
`

func readCode(data []byte) (inspect.Code, error) {
	return inspect.Read(archive.Member{Data: io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))})
}

func mustRead(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// TestInspect checks the figures read from a cubin against those that ptxas prints, on every GPU.
func TestInspect(t *testing.T) {
	t.Parallel()
	dir, cuda := t.TempDir(), findToolchain(t).CUDA
	if err := os.WriteFile(filepath.Join(dir, "k.cu"), []byte(crowdedKernel), 0o666); err != nil {
		t.Fatal(err)
	}
	mustWarpcc(t, dir, "-ptx", "-arch=sm_75", "k.cu")
	for _, gpu := range cuda.GPUs {
		if gpu.Number < 75 || gpu.Variant != "" {
			continue
		}
		cubin := filepath.Join(dir, "k.cubin")
		printed, err := exec.CommandContext(t.Context(), cuda.Ptxas, "-v", "-arch", gpu.Real(), filepath.Join(dir, "k.ptx"), "-o", cubin).CombinedOutput()
		if err != nil {
			t.Fatalf("%v\n%s", err, printed)
		}
		code, err := readCode(mustRead(t, cubin))
		if err != nil || code[0].Arch != gpu {
			t.Fatalf("%s: read %v, %v", gpu.Real(), code, err)
		}
		k := code[0].Kernels[0]
		for _, want := range []string{
			fmt.Sprintf(" %d bytes stack frame, %d bytes spill stores, %d bytes spill loads", k.Stack, k.SpillStores, k.SpillLoads),
			fmt.Sprintf("Used %d registers", k.Registers),
			fmt.Sprintf(" %d bytes smem", k.Shared),
		} {
			if !strings.Contains(string(printed), want) || k.SpillStores == 0 {
				t.Errorf("%s: read %q, but ptxas says\n%s", gpu.Real(), want, printed)
			}
		}
	}
	for _, mode := range []string{"none", "speed", "size"} {
		t.Run("compression "+mode, func(t *testing.T) {
			mustWarpcc(t, dir, "-fatbin", "-arch=sm_75", "-Xfatbin=--compress-all", "--compress-mode="+mode, "k.ptx")
			checkDamage(t, mustRead(t, filepath.Join(dir, "k.fatbin")))
		})
	}
}

// checkDamage reads a fatbin whole, and then with wrong bytes, which must not bring a panic.
func checkDamage(t *testing.T, fatbin []byte) {
	t.Helper()
	if code, err := readCode(fatbin); err != nil || len(code) != 2 || code[0].Kernels[0].Symbol != "crowded" {
		t.Fatalf("read %v, %v", code, err)
	}
	rapid.Check(t, func(t *rapid.T) {
		if _, err := readCode(fatbin[:rapid.IntRange(0, len(fatbin)-1).Draw(t, "length")]); err == nil {
			t.Fatal("a fatbin that is cut short was accepted")
		}
		damaged := bytes.Clone(fatbin)
		for _, at := range rapid.SliceOfN(rapid.IntRange(0, len(fatbin)-1), 1, 20).Draw(t, "places") {
			damaged[at] = rapid.Byte().Draw(t, "byte")
		}
		if code, err := readCode(damaged); err == nil && !strings.HasPrefix(code.Report("k"), "k: ") {
			t.Fatal("no report")
		}
	})
}
