// flags:
// A GPU divides by zero without a trap, so a test of the divisor may follow the division.
#include "../compare.h"

template <class T> __device__ T ratio(T sum, T count) { return sum / count; }

__global__ void kernel(int *out, int sum, int zero, size_t wideZero) {
  const int mean = ratio(sum, zero);
  out[0] = zero == 0 ? 7 : mean;
  size_t rest = sum % wideZero;
  if (!wideZero) rest = 8;
  out[1] = rest;
  int count = 0;
  if (zero > 0) count = atomicAdd(out + 2, 1);
  out[3] = sum / count * zero;
}

int main() {
  int got[] = {0, 0, 9, 1}, *out = upload(got, 4);
  const int want[] = {7, 8, 9, 0};
  kernel<<<1, 1>>>(out, 100, 0, 0);
  download(got, out, 4);
  expectSame(got, want);
}
