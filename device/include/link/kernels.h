// Clang marks a kernel as one only where it is defined. A file that sees just the declaration would
// call it a device function in its PTX, and nvlink refuses to join the two.
#pragma once

#if defined(__CUDA_ARCH__) && defined(__CUDACC_RDC__)
#undef __global__
#define __global__ __attribute__((global, device_kernel))
#endif
