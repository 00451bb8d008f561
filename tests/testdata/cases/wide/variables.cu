// flags:
// Variables in every memory space keep their initializers, and kernels take the wide types by value.
#include "../check.h"

struct Mixed {
  char tag;
  long double extended;
  __float128 quad[2];
};

__device__ long double third = 1.0L / 3;
__device__ Mixed mixed = {'m', -1e-4000L, {__float128(1) / 7, __builtin_infl()}};
__constant__ __float128 weights[3] = {0.1Q, -0.0Q, 0x1p-16494Q};
__device__ __int128 big = __int128(1) << 100;

__global__ void kernel(__float128 *out, char pad, long double scale, __float128 offset) {
  __shared__ __float128 shared[3];
  static __device__ long double local = 2.5e4000L;
  shared[threadIdx.x] = weights[threadIdx.x];
  __syncthreads();
  out[threadIdx.x] = shared[2 - threadIdx.x];
  if (threadIdx.x == 0) {
    out[3] = third * scale + offset + pad;
    out[4] = mixed.extended * local + mixed.quad[0];
    out[5] = mixed.quad[1];
    out[6] = big;
    third = local;
  }
}

int main() {
  __float128 got[7] = {}, *d = upload(got, 7);
  kernel<<<1, 3>>>(d, 1, 0.7L, 0.3Q);
  download(got, d, 7);
  EXPECT(got[0] == 0x1p-16494Q && got[1] == 0 && std::signbit(got[1]) && got[2] == 0.1Q);
  EXPECT(got[3] == 1.0L / 3 * 0.7L + 0.3Q + 1);
  EXPECT(got[4] == -1e-4000L * 2.5e4000L + __float128(1) / 7);
  EXPECT(std::isinf(got[5]) && got[6] == 0x1p100);
  long double written;
  EXPECT(cudaMemcpyFromSymbol(&written, third, sizeof written) == cudaSuccess && written == 2.5e4000L);
}
