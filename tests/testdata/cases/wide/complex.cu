// flags:
// std::complex of the wide types gives the host's results.
#include <complex>
#include "../check.h"

template <class T> __host__ __device__ void compute(std::complex<T> *z) {
  z[2] = z[0] * z[1] + z[0];
  z[3] = z[0] / z[1];
  z[4] = std::abs(z[0]) + std::exp(z[1]) + std::sqrt(z[0]) + std::log(z[1]);
}
template <class T> __global__ void kernel(std::complex<T> *z) { compute(z); }

template <class T> void check(T epsilon) {
  std::complex<T> want[5] = {{T(1) / 3, T(-2) / 7}, {T(5) / 9, T(11) / 13}}, got[5], *d = upload(want, 5);
  kernel<<<1, 1>>>(d);
  download(got, d, 5);
  compute(want);
  EXPECT(got[2] == want[2] && got[3] == want[3]);
  EXPECT(std::abs(got[4] - want[4]) < 16 * epsilon);
}

int main() {
  check<long double>(0x1p-63L);
  check<__float128>(0x1p-112Q);
}
