// flags: --device-lib=unrelated.c -ftz=true
// Flushing may turn a subnormal argument or result into zero, and must change nothing else.
#include <cfloat>
#include <cmath>

#include "../check.h"

struct Results {
  float remainder, fraction, tinyFraction;
  int exponent, tinyExponent;
};

__global__ void compute(Results* out, float x, float y, float tiny) {
  out->remainder = fmodf(x, y);
  out->fraction = frexpf(x, &out->exponent);
  out->tinyFraction = frexpf(tiny, &out->tinyExponent);
}

int main() {
  // The first estimate of the quotient, 3, leaves a remainder that is negative and subnormal.
  const float y = 4 * FLT_MIN, x = std::nextafter(3 * y, 0.f);
  Results* got;
  EXPECT(cudaMallocManaged(&got, sizeof *got) == cudaSuccess);
  compute<<<1, 1>>>(got, x, y, FLT_MIN / 4);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  int exponent;
  EXPECT(got->remainder == std::fmod(x, y));
  EXPECT(got->fraction == std::frexp(x, &exponent) && got->exponent == exponent);
  EXPECT(got->tinyFraction == 0 && got->tinyExponent == 0);
}
