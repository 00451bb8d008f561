// flags: -rdc=true -G across_files.part.cu
// The wide types pass between files as arguments, results and variables, in a debug build.
#include "../check.h"

struct Both { long double extended; __float128 quad; };
extern __device__ __float128 shift;
__device__ Both scale(Both both, long double factor, __int128 divisor);

__global__ void kernel(Both *both) {
  *both = scale(*both, 0.1L, 7);
  both->quad += shift;
}

int main() {
  Both both = {1.0L / 3, __float128(2) / 3}, *d = upload(&both, 1);
  kernel<<<1, 1>>>(d);
  download(&both, d, 1);
  EXPECT(both.extended == sqrtl(1.0L / 3 * 0.1L) && both.quad == __float128(2) / 3 / 7 + 0.01Q);
}
