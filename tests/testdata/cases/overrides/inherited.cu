// flags: --device-lib=unrelated.c
// With any override the library stands in for libdevice, and must give the same results.
#include <cmath>
#include <cstring>
#include <random>

#include "../check.h"

template <class T>
struct Sample {
  T x, y;
  int n;
  T reals[8];
  int integers[3];
};

template <class T>
__host__ __device__ void fill(Sample<T>& s) {
  T* real = s.reals;
  *real++ = std::ldexp(s.x, s.n);
  *real++ = std::scalbn(s.x, s.n);
  *real++ = std::frexp(s.x, &s.integers[0]);
  *real++ = std::logb(s.x);
  *real++ = std::nextafter(s.x, s.y);
  *real++ = std::fmod(s.x, s.y);
  *real++ = std::remainder(s.x, s.y);
  *real++ = std::remquo(s.x, s.y, &s.integers[1]);
  s.integers[1] = std::isfinite(s.x) && s.y == s.y && s.y != 0 ? s.integers[1] % 8 : 0;
  s.integers[2] = std::ilogb(s.x);
}

template <class T>
__global__ void fillAll(Sample<T>* samples) {
  fill(samples[blockIdx.x * blockDim.x + threadIdx.x]);
}

template <class T>
void compare() {
  constexpr int count = 1 << 16;
  std::mt19937_64 generator(1);
  const auto any = [&] {
    const T edges[] = {0, -T(0), 1, INFINITY, NAN, std::numeric_limits<T>::denorm_min()};
    const uint64_t bits = generator();
    T value;
    std::memcpy(&value, &bits, sizeof value);
    return generator() % 8 ? value : edges[generator() % 6];
  };
  Sample<T>* samples;
  EXPECT(cudaMallocManaged(&samples, count * sizeof *samples) == cudaSuccess);
  for (int i = 0; i < count; ++i) samples[i] = {any(), any(), int(generator() % 600) - 300};
  fillAll<<<count / 256, 256>>>(samples);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  for (int i = 0; i < count; ++i) {
    Sample<T> want = samples[i];
    fill(want);
    want.reals[6] = want.reals[7];  // glibc's remainder can give a zero the wrong sign, and its remquo does not
    for (int k = 0; k < 8; ++k) {
      const T got = samples[i].reals[k];
      const bool same =
          std::isnan(got) ? std::isnan(want.reals[k]) : std::memcmp(&got, &want.reals[k], sizeof got) == 0;
      if (!same) std::printf("result %d of %a, %a, %d is %a, not %a\n", k, want.x, want.y, want.n, got, want.reals[k]);
      EXPECT(same);
    }
    EXPECT(std::memcmp(samples[i].integers, want.integers, sizeof want.integers) == 0);
  }
}

int main() {
  compare<float>();
  compare<double>();
}
