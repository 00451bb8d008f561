// flags: -rdc=true managed_in_other_file.part.cu
// A managed variable is shared between files, on the host and on the GPU.
#include "../check.h"

extern __managed__ int shared;

__global__ void kernel() { shared *= 2; }

int main() {
  shared += 1;
  kernel<<<1, 1>>>();
  EXPECT(cudaDeviceSynchronize() == cudaSuccess && shared == 42);
}
