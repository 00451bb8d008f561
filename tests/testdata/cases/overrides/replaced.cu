// flags: --device-lib=marked.cu
// An override serves direct calls, the library's own calls and the operators of the wide types.
#include <cmath>

#include "../check.h"

struct Results {
  float direct, throughScalbn, throughStd;
  double otherType, product, sum;
};

__global__ void compute(Results* out, float x, int n) {
  const __float128 wide = x;
  *out = {ldexpf(x, n), scalbnf(x, n), std::ldexp(x, n), ldexp(double(x), n), double(wide * n), double(wide + n)};
}

int main() {
  Results* got;
  EXPECT(cudaMallocManaged(&got, sizeof *got) == cudaSuccess);
  compute<<<1, 1>>>(got, 3, 2);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(got->direct == 1012 && got->throughScalbn == 1012 && got->throughStd == 1012);
  EXPECT(got->otherType == 12);
  EXPECT(got->product == 3 && got->sum == 5);
}
