// flags:
// A global object's constructor sets a device variable and launches a kernel, before main.
#include "../check.h"

__constant__ int start;
__device__ int result;
__global__ void finish() { result = start + 2; }

struct Early {
  Early() {
    int value = 40;
    EXPECT(cudaMemcpyToSymbol(start, &value, sizeof value) == cudaSuccess);
    finish<<<1, 1>>>();
    EXPECT(cudaGetLastError() == cudaSuccess);
  }
} early;

int main() {
  int got = 0;
  EXPECT(cudaMemcpyFromSymbol(&got, result, sizeof got) == cudaSuccess && got == 42);
}
