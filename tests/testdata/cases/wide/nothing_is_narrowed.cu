// flags:
// Calls that also have a candidate for float or double keep the wide type, and so do loads with a cache hint.
#include <cmath>
#include <cuda/std/limits>
#include "../check.h"

template <class T> __global__ void kernel(T *v) {
  const T x = __ldg(v);
  __stcg(v + 1, std::hypot(2 * x, 3 * x, 6 * x));
  v[2] = std::hypot(__ldcs(v), 0.0, 0);
  v[3] = pow(x, 2);
  v[4] = std::nanl("");
  v[5] = cuda::std::numeric_limits<T>::lowest();
}

template <class T> void check() {
  const T x = 0x1.000000000000004p3000L, epsilon = cuda::std::numeric_limits<T>::epsilon();
  T v[6] = {x}, *d = upload(v, 6);
  kernel<<<1, 1>>>(d);
  download(v, d, 6);
  EXPECT(1 + epsilon > 1 && 1 + epsilon / 2 == 1);
  EXPECT(std::fabs(v[1] - 7 * x) <= 7 * x * epsilon);
  EXPECT(v[2] == x && v[3] == x * x && std::isnan(v[4]));
  EXPECT(v[5] < 0 && std::isfinite(v[5]) && std::isinf(v[5] * (1 + epsilon)));
}

int main() { check<long double>(); check<__float128>(); }
