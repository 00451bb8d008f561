// flags: -G
// The index variables can be bound to references and their names reused, also without optimisation.
#include "../check.h"

__device__ __noinline__ unsigned volume(const dim3& size) { return size.x * size.y * size.z; }

__global__ void kernel(unsigned* out, bool ofBlock) {
  const uint3& index = ofBlock ? blockIdx : threadIdx;
  atomicAdd(out, volume(gridDim) * 1000 + index.y);
}

int main() {
  unsigned got = 0, *out = upload(&got, 1);
  dim3 gridDim(1, 1, 2), blockDim(1, 3);
  kernel<<<gridDim, blockDim>>>(out, false);
  download(&got, out, 1);
  EXPECT(got == 6 * 2000 + 2 * 3);
}
