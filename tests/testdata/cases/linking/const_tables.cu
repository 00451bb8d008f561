// flags: -rdc=true const_tables.part.cu
// "__device__ const" variables are in global memory: of any size, the same in each file, and open to the host.
#include "../check.h"
#include "const_tables.h"

__device__ const int over_64_kib[40000] = {10, 11, 12, 13};
__device__ const int host_only[] = {20, 21};

template <class T>
__device__ const T per_type[20000] = {30, 31, 32, 33};

// Each of these is used before its namespace closes.
namespace tables {
__device__ const int host_first[] = {40, 41};
int read_host_first() {
  int copy[2] = {};
  EXPECT(cudaMemcpyFromSymbol(copy, host_first, sizeof copy) == cudaSuccess);
  return copy[1];
}

extern __device__ const int declared_first[];
inline __device__ int early(int i) { return declared_first[i]; }
__device__ const int declared_first[] = {50, 51, 52, 53};
__device__ const int device_first[] = {60, 61, 62, 63};

template <class T>
__global__ void read(T* out, int i) {
  out[0] = declared_first[i] + early(0);
  out[1] = device_first[i];
}
template __global__ void read(int*, int);
}  // namespace tables

__global__ void read_all(int* out, int i) {
  out[0] = primes[i];
  out[1] = steps[i - 3](answer);
  out[2] = steps[i - 2](i) + squares[i - 1];
  out[3] = over_64_kib[i];
  out[4] = per_type<int>[i];
}

int main() {
  const int want[] = {7, 84, 13, 13, 33, 103, 63};
  int got[7] = {}, *out = upload(got, 7);
  read_all<<<1, 1>>>(out, 3);
  tables::read<<<1, 1>>>(out + 5, 3);
  download(got, out, 7);
  for (int i = 0; i < 7; ++i) EXPECT(got[i] == want[i]);
  EXPECT(cudaMemcpyFromSymbol(got, host_only, sizeof host_only) == cudaSuccess && got[1] == 21);
  EXPECT(tables::read_host_first() == 41);
}
