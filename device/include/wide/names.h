// C's names for the wide functions, which the device library defines.
#pragma once

#include "functions.h"

// __warpcc_wide::__c has each function under one name for both types, on both sides.
#define __WARPCC_WIDE_BOTH_SIDES(Result, name, parameters, symbol) \
  __host__ __device__ Result name parameters __asm__(symbol) __attribute__((nothrow));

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
// glibc has the f128 functions, but does not declare them to a CUDA compiler.
// The q names have a namespace, so that they clash neither with <quadmath.h> nor with users' functions.
#define __WARPCC_WIDE_TYPE __float128
#define __WARPCC_WIDE_DECLARE(Result, name, parameters)               \
  extern "C" __device__ Result name##f128 parameters;                 \
  extern "C" Result name##f128 parameters throw();                    \
  namespace __warpcc_wide {                                           \
  namespace __c {                                                     \
  __WARPCC_WIDE_BOTH_SIDES(Result, name, parameters, #name "f128")    \
  }                                                                   \
  }                                                                   \
  namespace __warpcc_quadmath {                                       \
  __WARPCC_WIDE_BOTH_SIDES(Result, name##q, parameters, #name "f128") \
  }
__WARPCC_WIDE_DECLARE_ALL
using namespace __warpcc_quadmath;
#elif __LDBL_MANT_DIG__ == 113
#define __WARPCC_WIDE_TYPE long double
#define __WARPCC_WIDE_DECLARE(Result, name, parameters) extern "C" __device__ Result name##f128 parameters;
__WARPCC_WIDE_DECLARE_ALL
#endif
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE
#undef __WARPCC_WIDE_BOTH_SIDES
