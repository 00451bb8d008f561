#include "sample.h"

__global__ void double_each(int* values) { values[threadIdx.x] = twice(values[threadIdx.x]); }

void apply(int* device, int count) { double_each<<<1, count>>>(device); }
