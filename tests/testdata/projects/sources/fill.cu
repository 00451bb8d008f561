#include "sample.h"

static __global__ void number(int* out) { out[threadIdx.x] = threadIdx.x; }

void fill(int* device, int count) { number<<<1, count>>>(device); }

std::string greeting() { return "host code ran"; }
