// CUDA as nvcc offers it: Clang's own wrapper around the toolkit's headers, less the parts of it that
// are wrong or incomplete, and then what it lacks.
#pragma clang system_header

#include "host_macros.h"
#include "math_before.h"
#include "simd.h"

// Claiming a header's guard keeps Clang's wrapper from reading it.
#define __CLANG_CUDA_INTRINSICS_H__    // intrinsics.h
#define __DEVICE_ATOMIC_FUNCTIONS_H__  // atomics.h, and so on
#define __DEVICE_ATOMIC_FUNCTIONS_HPP__
#define __SM_20_ATOMIC_FUNCTIONS_HPP__
#define __SM_32_ATOMIC_FUNCTIONS_HPP__
#define __SM_60_ATOMIC_FUNCTIONS_HPP__

// nvcc does not include the driver's API, whose names a program may use for itself.
#define __cuda_cuda_h__
#pragma push_macro("CUDA_VERSION")
#define CUDA_VERSION (__CUDACC_VER_MAJOR__ * 1000 + __CUDACC_VER_MINOR__ * 10)

// Clang's index variables have types of their own, which cannot be copied or taken apart.
#define threadIdx __warpcc_unused_threadIdx
#define blockIdx __warpcc_unused_blockIdx
#define blockDim __warpcc_unused_blockDim
#define gridDim __warpcc_unused_gridDim
#include <__clang_cuda_builtin_vars.h>
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
struct uint3;
struct dim3;
// The plugin turns reads of these into reads of the special registers.
// Without the second extern, Clang would define any that a __host__ __device__ function names.
extern "C" {
extern const __attribute__((device)) uint3 threadIdx, blockIdx;
extern const __attribute__((device)) dim3 blockDim, gridDim;
}

// With this macro the toolkit includes <new> before the GPU has a malloc, which breaks new in kernels.
#pragma push_macro("__CUDACC_EXTENDED_LAMBDA__")
#undef __CUDACC_EXTENDED_LAMBDA__

// nvcc has no such functions. Clang's would win the calls to a program's own template of that name.
#pragma push_macro("powi")
#pragma push_macro("powif")
#define powi __warpcc_unused_powi
#define powif __warpcc_unused_powif

// Otherwise Clang's fdividef would heed __FAST_MATH__, which tells of host code.
#pragma push_macro("__CUDA_PREC_DIV")
#undef __CUDA_PREC_DIV
#define __CUDA_PREC_DIV 1

#define __WARPCC_IN_PRELUDE
#include <__clang_cuda_runtime_wrapper.h>
#undef __WARPCC_IN_PRELUDE

#pragma pop_macro("__CUDA_PREC_DIV")
#pragma pop_macro("powi")
#pragma pop_macro("powif")
#pragma pop_macro("__CUDACC_EXTENDED_LAMBDA__")
#undef __cuda_cuda_h__
#pragma pop_macro("CUDA_VERSION")

// Clang leaves this macro empty, which breaks "#if __CUDACC__".
#undef __CUDACC__
#define __CUDACC__ 1

// Sources count on what nvcc's implicit include brings in.
#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <new>
#include <stdio.h>
#include <time.h>
#ifdef __CUDACC_EXTENDED_LAMBDA__
#include <functional>
#include <utility>
#endif

#include "attributes.h"
#include "math_after.h"
#include "atomics.h"
#include "intrinsics.h"
#include "scoped_atomics.h"
#include "lambda_traits.h"
