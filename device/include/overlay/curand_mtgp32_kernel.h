// Clang's wrapper includes this cuRAND header in every file, which fails on a toolkit without
// cuRAND and costs time on the others. Only an include by the user reaches the real one.
#pragma clang system_header
#ifndef __WARPCC_IN_PRELUDE
// The header declares threadIdx and blockDim again, so it must see the types that Clang gave them.
#include <curand.h>
#include <curand_mtgp32.h>
#pragma push_macro("dim3")
#pragma push_macro("uint3")
#define dim3 __cuda_builtin_blockDim_t
#define uint3 __cuda_builtin_threadIdx_t
#include_next <curand_mtgp32_kernel.h>
#pragma pop_macro("uint3")
#pragma pop_macro("dim3")
#endif
