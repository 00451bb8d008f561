// Under nvcc this header refuses __device__ lambdas in the host's pass, where nvcc does not know their
// return type. Clang knows it, and in that pass it also instantiates the kernels that call them.
#pragma clang system_header
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <cuda/std/__functional/invoke.h>
#pragma pop_macro("__NVCC__")
