#pragma clang system_header
// cuda/math_after.h replaces the clock of this header.
#pragma push_macro("clock")
#define clock __warpcc_unused_clock
// For this version the header leaves the SIMD intrinsics to a library, which is cuda/simd.h.
#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION 9000
#include_next <__clang_cuda_device_functions.h>
#pragma pop_macro("CUDA_VERSION")
#pragma pop_macro("clock")
