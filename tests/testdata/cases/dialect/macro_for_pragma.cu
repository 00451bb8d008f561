// flags: -Werror all-warnings
// A macro stands for a #pragma, as CUTLASS's do when they see nvcc and GCC.
#include "../check.h"

#ifdef __CUDA_ARCH__
#define UNROLL #pragma unroll
#define ROLLED #pragma unroll 1
#else
#define UNROLL
#define ROLLED
#endif

__global__ void kernel(int* out, int count) {
  UNROLL
  for (int i = 0; i < 200; ++i) *out += i;
  ROLLED
  for (int i = 0; i < count; ++i) *out += 1;
}

int main() {
  int got = 0, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out, 100);
  download(&got, out, 1);
  EXPECT(got == 20000);
}
