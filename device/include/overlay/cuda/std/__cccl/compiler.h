// CCCL asks for __NVCC__ before it asks for Clang, and its nvcc paths need builtins that Clang
// lacks. It works with Clang, so it alone is told the truth.
#pragma clang system_header
#ifdef __CUDACC__
#include <cuda.h>  // under Clang, CCCL takes the toolkit's version from there
#endif
#pragma push_macro("__NVCC__")
#undef __NVCC__
#include_next <cuda/std/__cccl/compiler.h>
#pragma pop_macro("__NVCC__")
