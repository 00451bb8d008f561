#include "check.h"

__device__ float result;
__global__ void scale(float x, int n) { result = scalbnf(x, n); }

int main() {
  scale<<<1, 1>>>(3, 4);
  CHECK(read_symbol(result) == 7);
}
