package cli

import (
	"os"
	"path/filepath"

	"warpcc/internal/options"
	"warpcc/internal/toolchain"
)

// trialSource needs the C++ library, libdevice and the runtime, so it proves each part of a toolchain.
const trialSource = `#include <cstdio>
#include <vector>

__global__ void cubeRoot(float* value) { *value = cbrtf(*value); }

int main() {
  std::vector<float> values{27.f};
  float* value = nullptr;
  cudaMalloc(&value, sizeof *value);
  cudaMemcpy(value, values.data(), sizeof *value, cudaMemcpyHostToDevice);
  cubeRoot<<<1, 1>>>(value);
  cudaMemcpy(values.data(), value, sizeof *value, cudaMemcpyDeviceToHost);
  const cudaError_t status = cudaGetLastError();
  if (status == cudaSuccess && lroundf(values[0]) == 3) return 0;
  std::fputs(status == cudaSuccess ? "a wrong result" : cudaGetErrorString(status), stdout);
  return 1;
}
`

// trial is a small CUDA program that setup and doctor build, as a user's own command line would.
type trial struct {
	program string
	request options.Request
}

func newTrial() (trial, error) {
	dir, err := os.MkdirTemp("", "warpcc-trial-")
	if err != nil {
		return trial{}, err
	}
	t := trial{program: filepath.Join(dir, "trial")}
	source := t.program + ".cu"
	if err = os.WriteFile(source, []byte(trialSource), 0o666); err == nil {
		t.request, _, err = options.Parse([]string{source, "-o", t.program}, os.Getenv)
	}
	if err != nil {
		t.remove()
	}
	return t, err
}

func (t trial) wish() toolchain.Wish {
	return toolchain.WishOf(t.request.Host)
}

func (t trial) remove() { _ = os.RemoveAll(filepath.Dir(t.program)) }
