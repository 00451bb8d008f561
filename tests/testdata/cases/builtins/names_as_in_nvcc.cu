// flags:
// The implicit include has nvcc's names, and not those that only Clang adds.
#include "../check.h"

template <class T> __host__ __device__ T powi(T x, int n) {
  T product = 1;
  while (n-- > 0) product *= x;
  return product;
}
__host__ __device__ float powif(float x, int n) { return x + n; }

#ifdef __x86_64__
__attribute__((target_clones("avx2", "default")))
#endif
int digit(char c) { return isdigit(c) ? c - '0' : -1; }

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
int twice(int n) { return 2 * n; }

__global__ void kernel(double *v) {
  v[0] = powi(v[0], -1);
  v[1] = powif(v[1], 3);
}

int main() {
  double v[] = {2, 2}, *d = upload(v, 2);
  kernel<<<1, 1>>>(d);
  download(v, d, 2);
  EXPECT(v[0] == 1 && v[1] == 5 && digit('7') == 7);
}
