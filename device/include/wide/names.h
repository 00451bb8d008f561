// C's names for the wide functions, which the device library defines.
#pragma once

#include "functions.h"

// __warpcc_wide::__c has each function under one name for both types, on both sides.
#define __WARPCC_WIDE_BOTH_SIDES(Result, name, parameters, symbol) \
  __host__ __device__ Result name parameters __asm__(symbol) __attribute__((__nothrow__));

#define __WARPCC_WIDE_TYPE long double
#define __WARPCC_WIDE_DECLARE(Result, name, parameters)         \
  extern "C" __device__ Result name##l parameters;              \
  namespace __warpcc_wide {                                     \
  namespace __c {                                               \
  __WARPCC_WIDE_BOTH_SIDES(Result, name, parameters, #name "l") \
  }                                                             \
  }
__WARPCC_WIDE_DECLARE_ALL
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE

#if defined(__SIZEOF_FLOAT128__)
// plugin/sema/fallback_names.cpp finds __sqrtq for sqrtq, if the program has no such name of its own.
#ifdef __WARPCC_EDITOR__
#define __WARPCC_FALLBACK(name) name
#else
#define __WARPCC_FALLBACK(name) __##name
#endif
#define __WARPCC_WIDE_TYPE __float128
#define __WARPCC_WIDE_DECLARE(Result, name, parameters)                                     \
  namespace __warpcc_wide {                                                                 \
  namespace __c {                                                                           \
  __WARPCC_WIDE_BOTH_SIDES(Result, name, parameters, #name "f128")                          \
  }                                                                                         \
  }                                                                                         \
  namespace __warpcc_fallback {                                                             \
  __WARPCC_WIDE_BOTH_SIDES(Result, __WARPCC_FALLBACK(name##f128), parameters, #name "f128") \
  __WARPCC_WIDE_BOTH_SIDES(Result, __WARPCC_FALLBACK(name##q), parameters, #name "f128")    \
  }
__WARPCC_WIDE_DECLARE_ALL
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_FALLBACK
#ifdef __WARPCC_EDITOR__
using namespace __warpcc_fallback;
#endif
#else
#define __WARPCC_WIDE_TYPE long double
#endif

// Where the C library has taken these names for the host, the GPU needs overloads beside them.
#if __HAVE_FLOAT128 || !defined(__SIZEOF_FLOAT128__) && __LDBL_MANT_DIG__ == 113
#define __WARPCC_WIDE_DECLARE(Result, name, parameters) extern "C" __device__ Result name##f128 parameters;
__WARPCC_WIDE_DECLARE_ALL
#endif
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE
#undef __WARPCC_WIDE_BOTH_SIDES
