// flags:
// Managed variables of every kind: arrays, templates, statics, and those that a constructor or an
// initializer uses before main.
#include "../check.h"

struct Pair {
  int first, second;
};
__device__ __managed__ Pair pair = {1, 2};
static __managed__ int cells[4];
template <class T>
__managed__ T generic = 7;
int* second = &pair.second;
int& third = cells[2];

__global__ void kernel(int* through) {
  static __managed__ int calls;
  cells[0] += ++calls + pair.first + generic<short>;
  *through += 10;
}

struct Early {
  Early() {
    pair.first = 100;
    kernel<<<1, 1>>>(second);
    EXPECT(cudaGetLastError() == cudaSuccess && cudaDeviceSynchronize() == cudaSuccess);
  }
} early;

int main(int argc, char**) {
  EXPECT(cells[0] == 108 && pair.second == 12);
  generic<short> = 0;
  kernel<<<1, 1>>>(argc > 0 ? &third : &cells[3]);
  EXPECT(cudaDeviceSynchronize() == cudaSuccess);
  EXPECT(cells[0] == 210 && cells[2] == 10);
  Pair copy;
  EXPECT(cudaMemcpyFromSymbol(&copy, pair, sizeof copy) == cudaSuccess && copy.second == 12);
}
