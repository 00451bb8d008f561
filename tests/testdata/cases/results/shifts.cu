// flags: -w
// A shift by the width or more gives zero or the sign, folded or not, and a test of a count sees all its bits.
#include "../compare.h"

typedef unsigned long long Wide;

const unsigned wholeWarp = (1u << 32) - 1;
template <int Lanes> __device__ unsigned maskOf() { return (1u << Lanes) - 1; }
template <int Lanes> struct Group { unsigned mask = (1u << Lanes) - 1; };
__device__ unsigned lowBits(int count) { return (1u << count) - 1; }

__global__ void kernel(Wide *out, unsigned x, Wide wide, int full, Wide huge) {
  *out++ = wholeWarp;
  *out++ = maskOf<32>();
  *out++ = Group<32>().mask;
  *out++ = lowBits(32);
  *out++ = lowBits(full);
  *out++ = x >> 32;
  *out++ = -8 >> 40;
  *out++ = int(x) >> full;
  *out++ = wide << 2 * full;
  *out++ = huge < 64 ? wide >> huge : 0;
  *out++ = huge > 63 ? 0 : wide << huge;
  *out++ = huge < 32 ? x >> huge : 0;
  *out++ = x << (full - 28) | x >> (32 - (full - 28));
  *out++ = x % (1u << (full - 24));
  int length = 0;
  while (x >> length) ++length;
  *out++ = length;
  unsigned bits = 0;
  for (int i = 0; 1 << i < 200; ++i) bits += x >> i & 1;
  *out++ = bits;
}

int main() {
  const Wide want[] = {~0u, ~0u, ~0u, ~0u, ~0u, 0, ~0ull, ~0ull, 0, 0, 0, 0, 0x23456789, 0x78, 32, 4};
  Wide got[std::size(want)] = {}, *out = upload(got, std::size(want));
  kernel<<<1, 1>>>(out, 0x92345678, 1024, 32, (1ull << 32) + 1);
  download(got, out, std::size(want));
  expectSame(got, want);
}
