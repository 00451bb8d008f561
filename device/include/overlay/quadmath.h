// libquadmath's header lies among GCC's own, where Clang does not look. Kernels get the same names.
#pragma once
#pragma clang system_header

#if __has_include_next(<quadmath.h>)
#include_next <quadmath.h>
#elif defined(__WARPCC_GCC_QUADMATH_H)
#include __WARPCC_GCC_QUADMATH_H
#else
#error "quadmath.h comes with GCC, which is not the host compiler; sqrtq and its kin need no header in CUDA sources"
#endif

#include "../wide/functions.h"

#define __WARPCC_WIDE_TYPE __float128
#define __WARPCC_WIDE_DECLARE(Result, name, parameters) extern "C" __device__ Result name##q parameters;
__WARPCC_WIDE_DECLARE_ALL
__WARPCC_WIDE_DECLARE(int, isnan, (__float128))
__WARPCC_WIDE_DECLARE(int, isinf, (__float128))
__WARPCC_WIDE_DECLARE(int, finite, (__float128))
__WARPCC_WIDE_DECLARE(int, signbit, (__float128))
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE
