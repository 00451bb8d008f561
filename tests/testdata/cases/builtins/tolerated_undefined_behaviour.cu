// flags: -w
// Kernels do these things, and nvcc gives them their plain meaning.
#include "../check.h"

__device__ __noinline__ int punned(int* asInt, float* asFloat) {
  *asInt = 1;
  *asFloat = 2;
  return *asInt;
}

__device__ int withoutReturn(int* out) { ++*out; }

__global__ void kernel(int* out, float* same) {
  int ticket;
  if (threadIdx.x == 0) ticket = atomicAdd(&out[1], 5);
  atomicAdd(&out[2], __shfl_sync(~0u, ticket, 0));
  if (threadIdx.x == 0) {
    out[4] = punned(out, same);
    withoutReturn(&out[3]);
  }
}

int main() {
  int got[5] = {0, 3}, *out = upload(got, 5);
  kernel<<<1, 32>>>(out, (float*)out);
  download(got, out, 5);
  EXPECT(got[1] == 8 && got[2] == 96 && got[3] == 1 && got[4] == 0x40000000);
}
