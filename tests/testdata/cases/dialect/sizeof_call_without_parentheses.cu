// flags:
// Host code takes sizeof a __device__ function's result, with no parentheses.
#include "../check.h"

__device__ double2 sample() { return {1, 2}; }

__global__ void kernel(int *out, int bytes) { *out = bytes; }

int main() {
  int got = 0, *out = upload(&got, 1);
  kernel<<<1, 1>>>(out, sizeof sample());
  download(&got, out, 1);
  EXPECT(got == 16);
}
