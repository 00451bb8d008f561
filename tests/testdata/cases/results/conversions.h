#include <climits>
#include <cmath>
#include <cstdint>
#include "../compare.h"

template <class To, class From> __device__ To convert(From x) { return x; }

template <class T> __device__ T largest(const T *in, int n) {
  T best = -INFINITY;
  for (int i = 0; i < n; ++i) best = in[i] > best ? in[i] : best;
  return best;
}

__device__ unsigned pack(const float *in) {
  unsigned word = 0;
  for (int i = 0; i < 4; ++i) word |= unsigned(uint8_t(in[i])) << 8 * i;
  return word;
}

__global__ void kernel(long long *out, const float *in, const int *negatives) {
  *out++ = int(5e9f);
  *out++ = unsigned(-5.0);
  *out++ = (long long)-1e30f;
  *out++ = convert<int>(-5e9);
  *out++ = convert<unsigned>(5e9f);
  *out++ = convert<unsigned long long>(INFINITY) == ULLONG_MAX;
  *out++ = convert<int>(NAN);
  *out++ = min(convert<int>(2147483648.0f), negatives[0]);
  *out++ = largest(negatives, 3);
  *out++ = llround(1e30);
  *out++ = pack(in);
  *out++ = int8_t(in[4]);
  *out++ = int16_t(in[5]);
  *out++ = convert<uint8_t>(300.5f);
  int sum = 1;
  sum += in[5] * 1e6f;
  *out++ = sum;
  *out++ = int(in[5] * 1e6f) == INT_MAX;
}

int main() {
  const float in[] = {256.6f, 2, 4, 6, 128.5f, 40000};
  const int negatives[] = {-90, -7, -42};
  const long long want[] = {INT_MAX, 0,         LLONG_MIN,  INT_MIN, UINT_MAX,      1,  0,       -90,
                            -7,      LLONG_MAX, 0x06040200, -128,    40000 - 65536, 44, INT_MAX, 1};
  long long got[std::size(want)] = {}, *out = upload(got, std::size(want));
  kernel<<<1, 1>>>(out, upload(in, 6), upload(negatives, 3));
  download(got, out, std::size(want));
  expectSame(got, want);
}
