#include <cuda_runtime.h>

namespace ns1 {
void add(int* out, int x);
}
extern "C" void negate(int* out);

void launch_both(int* out) {
  int x = 2;
  void* arguments[] = {&out, &x};
  cudaLaunchKernel(ns1::add, 1, 1, arguments);
  cudaLaunchKernel(negate, 1, 1, arguments);
}
