// flags:
// A kernel template's error path hands printf a __half.
#include "../check.h"
#include <cuda_fp16.h>

template <class T> __global__ void kernel(int *out, T x) {
  if (float(x) < 0)
    printf("negative input %f\n", x);
  *out = float(x);
}

int main() {
  int got = 0, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out, __float2half(42));
  download(&got, out, 1);
  EXPECT(got == 42);
}
