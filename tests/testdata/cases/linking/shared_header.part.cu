#include "shared_header.h"

__device__ int read_scratch() { return scratch[0] + own_step + static_cast<int>(sinf(scratch[0] - 7)); }

void add_from_other_file() {
  int step = 100;
  cudaMemcpyToSymbol(own_step, &step, sizeof step);
  add<1><<<1, 1>>>();
  add<10><<<1, 1>>>();
}
