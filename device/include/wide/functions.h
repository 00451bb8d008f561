// The functions of <math.h> that kernels have for the wide types. The list is expanded once for each
// set of names; in its signatures T is the type.
#pragma once
// clang-format off

#define __WARPCC_WIDE_UNARY(X, T)                                                                                     \
  X(T, fabs) X(T, sqrt) X(T, cbrt) X(T, floor) X(T, ceil) X(T, trunc) X(T, round) X(T, rint) X(T, nearbyint)          \
  X(T, logb) X(T, exp) X(T, exp2) X(T, expm1) X(T, log) X(T, log2) X(T, log10) X(T, log1p) X(T, sin) X(T, cos)        \
  X(T, tan) X(T, asin) X(T, acos) X(T, atan) X(T, sinh) X(T, cosh) X(T, tanh) X(T, asinh) X(T, acosh) X(T, atanh)     \
  X(int, ilogb) X(long, lrint) X(long, lround) X(long long, llrint) X(long long, llround)

#define __WARPCC_WIDE_BINARY(X, T)                                                                                    \
  X(T, copysign) X(T, fmin) X(T, fmax) X(T, fdim) X(T, fmod) X(T, remainder) X(T, nextafter) X(T, pow) X(T, hypot)    \
  X(T, atan2)

#define __WARPCC_WIDE_OTHERS(X, T)                                                                                    \
  X(T, fma, (T, T, T)) X(T, remquo, (T, T, int*)) X(T, modf, (T, T*)) X(T, frexp, (T, int*)) X(T, ldexp, (T, int))    \
  X(T, scalbn, (T, int)) X(T, scalbln, (T, long)) X(T, exp10, (T)) X(void, sincos, (T, T*, T*))

// Expands __WARPCC_WIDE_DECLARE(result, name, parameters) for all, with __WARPCC_WIDE_TYPE as the type.
#define __WARPCC_WIDE_DECLARE_UNARY(Result, name) __WARPCC_WIDE_DECLARE(Result, name, (__WARPCC_WIDE_TYPE))
#define __WARPCC_WIDE_DECLARE_BINARY(Result, name) \
  __WARPCC_WIDE_DECLARE(Result, name, (__WARPCC_WIDE_TYPE, __WARPCC_WIDE_TYPE))
#define __WARPCC_WIDE_DECLARE_ALL                                        \
  __WARPCC_WIDE_UNARY(__WARPCC_WIDE_DECLARE_UNARY, __WARPCC_WIDE_TYPE)   \
  __WARPCC_WIDE_BINARY(__WARPCC_WIDE_DECLARE_BINARY, __WARPCC_WIDE_TYPE) \
  __WARPCC_WIDE_OTHERS(__WARPCC_WIDE_DECLARE, __WARPCC_WIDE_TYPE)
