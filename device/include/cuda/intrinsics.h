// The toolkit's own headers give the intrinsics, so that the overloads are nvcc's. They leave a layer
// of functions to the compiler, which compiler_layer.h defines. Clang's versions are incomplete, and
// their asm is not volatile: a second __ldcg is stale, and a float2 atomicAdd is dropped as unused.
#define __WARPCC_INTRINSIC __device__ __forceinline__

#include "warp.h"
#define __SM_30_INTRINSICS_H__
#define __SM_30_INTRINSICS_HPP__

#include "compiler_layer.h"

#pragma push_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__

// Clang's wrapper would read this one as if for the GPU alone, but the DPX functions serve the host too.
#undef __DEVICE_FUNCTIONS_HPP__
#include <crt/device_functions.hpp>

#include <sm_32_intrinsics.h>
#include <crt/sm_70_rt.h>
#include <crt/sm_80_rt.h>
#include <crt/sm_90_rt.h>
#if __has_include(<crt/sm_100_rt.h>)
#include <crt/sm_100_rt.h>
#endif

#pragma pop_macro("__CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__")

extern "C" __device__ void* __cuda_syscall_aligned_malloc(size_t, size_t);
__WARPCC_INTRINSIC void* __nv_aligned_device_malloc(size_t __size, size_t __alignment) {
  return __cuda_syscall_aligned_malloc(__size, __alignment);
}

// Clang's wrapper has made the toolkit's device-only.
static inline unsigned short __nv_bswap16(unsigned short __x) { return __builtin_bswap16(__x); }
static inline unsigned __nv_bswap32(unsigned __x) { return __builtin_bswap32(__x); }
static inline unsigned long long __nv_bswap64(unsigned long long __x) { return __builtin_bswap64(__x); }

#undef __WARPCC_INTRINSIC
