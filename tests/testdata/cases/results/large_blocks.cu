// flags:
// Kernels fit blocks of 1,024 threads, which leave each 64 registers, whether or not the file names that size.
#include "../check.h"

template <int Copy>
__global__ void cross(const double *ax, const double *ay, const double *az, const double *bx, const double *by,
                      const double *bz, double *x, double *y, double *z, size_t n) {
  for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    x[i] = ay[i] * bz[i] - az[i] * by[i];
    y[i] = az[i] * bx[i] - ax[i] * bz[i];
    z[i] = ax[i] * by[i] - ay[i] * bx[i];
  }
}

__global__ void gather(const double *__restrict__ in, double *__restrict__ out) {
  double all[48];
#pragma unroll
  for (int i = 0; i < 48; ++i) all[i] = in[i];
  for (int round = 0; round < in[0]; ++round)
#pragma unroll
    for (int i = 0; i < 48; ++i) all[i] += all[(i + 1) % 48];
  if (threadIdx.x + threadIdx.y == 0)
#pragma unroll
    for (int i = 0; i < 48; ++i) out[i] = all[i];
}

int main(int argc, char **) {
  double got[48] = {}, one = 1, *zero = upload(got, 48), *unit = upload(&one, 1), *out = upload(got, 48);
  cross<0><<<1, 1024>>>(unit, zero, zero, zero, unit, zero, out + 1, out + 2, out, 1);
  cross<1><<<1, 1023 + argc>>>(unit, zero, zero, zero, unit, zero, out + 1, out + 2, out + 3, 1);
  download(got, out, 4);
  EXPECT(got[0] == 1 && got[3] == 1);
  dim3 block(32, 32);
  gather<<<1, block>>>(zero, out);
  download(got, out, 1);
  EXPECT(got[0] == 0);
}
