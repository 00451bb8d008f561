// flags: -lquadmath
// Code written for libquadmath runs on both sides.
#include <quadmath.h>
#include "../check.h"

__host__ __device__ __float128 area(__float128 r) { return isnanq(r) || isinfq(r) ? 0 : M_PIq * ::fabsq(r) * sqrtq(r * r); }
__global__ void kernel(__float128 *v) { *v = area(*v); }

int main() {
  __float128 got = -1.1Q, *d = upload(&got, 1);
  kernel<<<1, 1>>>(d);
  download(&got, d, 1);
  EXPECT(fabsq(got - area(-1.1Q)) < 8 * FLT128_EPSILON);
}
