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

union Bytes {
  long double number;
  unsigned long long words[2];
};

__device__ __noinline__ Bytes filled(unsigned long long word) {
  Bytes bytes;
  bytes.words[0] = bytes.words[1] = word;
  return bytes;
}

__device__ int truncated(__float128 x) { return x; }

__global__ void storage(unsigned long long *words, long double x, int n) {
  words[2] = filled(words[0]).words[1];
  words[3] = truncated(1e30Q);
  const long double square = x * x;
  __builtin_memcpy(words, &square, 10);
  long double unset;
  if (n > 5) unset = square + n;
  words[4] = 4;
  if (n > words[5]) words[4] = unset * 2;
}

void checkStorage() {
  unsigned long long words[6] = {~0ull, ~0ull, 0, 0, 0, 5}, *d = upload(words, 6);
  storage<<<1, 1>>>(d, 3, 1);
  download(words, d, 6);
  EXPECT(words[1] >> 16 == ~0ull >> 16 && words[2] == ~0ull && words[3] == 0x7fffffff && words[4] == 4);
}

int main() {
  checkStorage();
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
