#include "../compare.h"

struct Options { bool enabled; };

__device__ __noinline__ int choose(bool first) { return first ? 5 : 9; }

__global__ void kernel(int *out, bool *copy, const bool *mask, const Options *options) {
  __shared__ bool staged[4];
  const int i = threadIdx.x;
  copy[i] = staged[i] = mask[i];
  __syncthreads();
  int tests = 0;
  if (mask[i]) ++tests;
  tests += !!mask[i] && mask[3];
  tests += options[i].enabled ? 1 : 0;
  tests += choose(mask[i]) == 5;
  tests += !staged[3 - i] ? 0 : 10;
  out[i] = tests;
}

int main() {
  const unsigned char bytes[] = {0, 1, 2, 254};
  const int want[] = {10, 14, 14, 4};
  unsigned char copied[4] = {}, *copy = upload(copied, 4), *mask = upload(bytes, 4);
  int got[4] = {}, *out = upload(got, 4);
  kernel<<<1, 4>>>(out, (bool *)copy, (bool *)mask, (Options *)mask);
  download(got, out, 4);
  download(copied, copy, 4);
  expectSame(got, want);
  expectSame(copied, bytes);
}
