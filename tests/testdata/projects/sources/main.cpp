#include "sample.h"

#include <cstdio>
#include <cuda_runtime.h>

int main() {
  std::puts(greeting().c_str());
  int *device, got[4] = {};
  if (cudaMalloc(&device, sizeof got) != cudaSuccess) {
    std::puts("no GPU");
    return 0;
  }
  fill(device, 4);
  apply(device, 4);
  cudaMemcpy(got, device, sizeof got, cudaMemcpyDeviceToHost);
  std::printf("GPU gave %d %d %d %d\n", got[0], got[1], got[2], got[3]);
}
