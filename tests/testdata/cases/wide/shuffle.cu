// flags:
// A warp shuffles whole wide values.
#include "../check.h"

template <class T> __global__ void kernel(T *v) {
  T sum = *v * (threadIdx.x + 1);
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(~0u, sum, distance);
  const T own = *v * threadIdx.x;
  sum += __shfl_sync(~0u, own, 7) + __shfl_up_sync(~0u, own, 1) + __shfl_down_sync(~0u, own, 2);
  if (threadIdx.x == 5) v[1] = sum;
}

template <class T> void check() {
  T v[2] = {T((1ll << 53) + 1) * (1ll << 40)}, *d = upload(v, 2);
  kernel<<<1, 32>>>(d);
  download(v, d, 2);
  EXPECT(v[1] == v[0] * (528 + 7 + 4 + 7));
}

int main() { check<long double>(); check<__float128>(); check<__int128>(); }
