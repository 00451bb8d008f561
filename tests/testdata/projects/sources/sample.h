// A program in four files, for each build tool to put together.
#pragma once
#include <string>

void fill(int* device, int count);
void apply(int* device, int count);
std::string greeting();

#ifdef __CUDACC__
__device__ int twice(int x);
#endif
