// flags: --long-double=fast
// Arithmetic is double's, while storage, copies and __float128 stay as they are.
#include <cmath>
#include "../check.h"

__global__ void kernel(long double *v, __float128 *q, int n) {
  long double sum = 0;
  for (int i = 1; i <= n; ++i) sum += v[0] / i;
  v[1] = sum;
  v[2] = std::sqrt(v[0]);
  v[3] = v[0];
  v[4] = std::ldexp(v[0], n) + std::exp(v[0] - v[0]);
  *q = *q / 3;
}

int main() {
  long double v[5] = {1.0L / 3}, *d = upload(v, 5);
  __float128 q = 1, *dq = upload(&q, 1);
  kernel<<<1, 1>>>(d, dq, 10);
  download(v, d, 5);
  download(&q, dq, 1);
  double sum = 0;
  for (int i = 1; i <= 10; ++i) sum += 1.0 / 3 / i;
  EXPECT(v[1] == sum && v[2] == std::sqrt(1.0 / 3) && v[3] == 1.0L / 3 && v[4] == 1024.0 / 3 + 1);
  EXPECT(q == __float128(1) / 3);
}
