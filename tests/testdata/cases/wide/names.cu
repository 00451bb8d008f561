// flags:
// Each spelling of a function reaches the wide version, also with mixed arguments.
#include <cmath>
#include <limits>
#include "../check.h"

__device__ float logq(int n) { return n; }  // a user's own name is not taken

__global__ void kernel(long double *l, __float128 *q) {
  const long double x = l[0];
  l[1] = sqrtl(x), l[2] = sqrt(x), l[3] = std::sqrtl(x);
  l[4] = std::pow(x, 2), l[5] = fmax(x, 0.25f), l[6] = std::fma(x, 3, -1.0), l[7] = max(x, 0.25L) * logq(4);
  l[8] = std::numeric_limits<long double>::max();
  const __float128 y = q[0];
  q[1] = sqrtq(y), q[2] = sqrtf128(y), q[3] = std::sqrt(y);
  q[4] = std::pow(y, 2), q[5] = std::fmod(y, 0.25L), q[6] = std::abs(-y);
  sincosq(y, q + 7, q + 8);
}

int main() {
  const long double x = 1.0L / 3;
  const __float128 y = __float128(1) / 3;
  long double l[9] = {x}, *dl = upload(l, 9);
  __float128 q[9] = {y}, *dq = upload(q, 9);
  kernel<<<1, 1>>>(dl, dq);
  download(l, dl, 9);
  download(q, dq, 9);
  for (int i = 1; i <= 3; ++i) EXPECT(l[i] == sqrtl(x) && q[i] == sqrtf128(y));
  EXPECT(l[4] == x * x && l[5] == x && l[6] == fmal(x, 3, -1) && l[7] == 4 * x && l[8] == __LDBL_MAX__);
  EXPECT(q[4] == y * y && q[5] == y - 0.25 && q[6] == y);
  EXPECT(std::abs(q[7] - std::sin(y)) < 1e-33 && std::abs(q[8] - std::cos(y)) < 1e-33);
}
