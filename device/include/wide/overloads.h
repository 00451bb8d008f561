// <cmath>'s overloads for the wide types. They are templates that only a wide argument selects, so no other call
// changes its meaning or becomes ambiguous. Every call to such a name pays for rejecting one, so that is kept cheap.
#pragma once

#include "names.h"

namespace __warpcc_wide {

// The union of the arguments' bits names the type to promote to. The third bit is for what is no number.
template <class _T>
struct __kind {
  static const int __bits = __is_arithmetic(_T) || __is_enum(_T) ? 0 : 4;
};

template <int _Bits>
struct __promoted {};

template <>
struct __kind<long double> {
  static const int __bits = 1;
};
template <>
struct __promoted<1> {
  typedef long double __type;
};

#ifdef __SIZEOF_FLOAT128__
template <>
struct __kind<__float128> {
  static const int __bits = 3;
};
template <>
struct __promoted<3> {
  typedef __float128 __type;
};
#endif

template <class _A, class _B = _A, class _C = _A>
struct __widest : __promoted<__kind<_A>::__bits | __kind<_B>::__bits | __kind<_C>::__bits> {};

}  // namespace __warpcc_wide

// clang-format off

// In each of these _T is the widest of the arguments' types.
#define __WARPCC_WIDE_OF_1(Result, name, ...) __WARPCC_WIDE_OVERLOAD(Result, name, (class _A), (_A), __VA_ARGS__)
#define __WARPCC_WIDE_OF_2(Result, name, ...) __WARPCC_WIDE_OVERLOAD(Result, name, (class _A, class _B), (_A, _B), __VA_ARGS__)

#define __WARPCC_WIDE_1(Result, name) __WARPCC_WIDE_OF_1(Result, name, (_A __x), __c::name(__x))
#define __WARPCC_WIDE_2(Result, name) __WARPCC_WIDE_OF_2(Result, name, (_A __x, _B __y), __c::name(_T(__x), _T(__y)))
#define __WARPCC_WIDE_WITH(name, Second) __WARPCC_WIDE_OF_1(_T, name, (_A __x, Second __y), __c::name(__x, __y))
#define __WARPCC_WIDE_TEST(name) __WARPCC_WIDE_OF_1(bool, name, (_A __x), __builtin_##name(__x))
#define __WARPCC_WIDE_RELATION(name) __WARPCC_WIDE_OF_2(bool, name, (_A __x, _B __y), __builtin_##name(__x, __y))

#define __WARPCC_WIDE_STANDARD                                                                                      \
  __WARPCC_WIDE_UNARY(__WARPCC_WIDE_1, _T)                                                                          \
  __WARPCC_WIDE_BINARY(__WARPCC_WIDE_2, _T)                                                                         \
  __WARPCC_WIDE_WITH(frexp, int*) __WARPCC_WIDE_WITH(modf, _A*) __WARPCC_WIDE_WITH(ldexp, int)                      \
  __WARPCC_WIDE_WITH(scalbn, int) __WARPCC_WIDE_WITH(scalbln, long)                                                 \
  __WARPCC_WIDE_TEST(isnan) __WARPCC_WIDE_TEST(isinf) __WARPCC_WIDE_TEST(isfinite) __WARPCC_WIDE_TEST(isnormal)     \
  __WARPCC_WIDE_TEST(signbit) __WARPCC_WIDE_RELATION(isless) __WARPCC_WIDE_RELATION(islessequal)                    \
  __WARPCC_WIDE_RELATION(isgreater) __WARPCC_WIDE_RELATION(isgreaterequal)                                          \
  __WARPCC_WIDE_RELATION(islessgreater) __WARPCC_WIDE_RELATION(isunordered)                                         \
  __WARPCC_WIDE_OF_1(_T, abs, (_A __x), __c::fabs(__x))                                                             \
  __WARPCC_WIDE_OF_1(int, fpclassify, (_A __x),                                                                     \
                     __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, __x))              \
  __WARPCC_WIDE_OF_2(_T, remquo, (_A __x, _B __y, int* __q), __c::remquo(_T(__x), _T(__y), __q))                    \
  __WARPCC_WIDE_OVERLOAD(_T, fma, (class _A, class _B, class _C), (_A, _B, _C), (_A __x, _B __y, _C __z),           \
                         __c::fma(_T(__x), _T(__y), _T(__z)))

// CUDA has these for double, outside namespace std.
#define __WARPCC_WIDE_EXTENSIONS                                                                                    \
  __WARPCC_WIDE_1(_T, exp10)                                                                                        \
  __WARPCC_WIDE_OF_1(void, sincos, (_A __x, _A* __sine, _A* __cosine), __c::sincos(__x, __sine, __cosine))          \
  __WARPCC_WIDE_OF_2(_T, min, (_A __x, _B __y), __c::fmin(_T(__x), _T(__y)))                                        \
  __WARPCC_WIDE_OF_2(_T, max, (_A __x, _B __y), __c::fmax(_T(__x), _T(__y)))

// The enable_if attribute wins the tie with Clang's own templates for mixed arguments, which would compute pow(x, 2)
// in double whatever x is. Taking an address deduces _T from the result, but must still work out _U.
#define __WARPCC_WIDE_LIST(...) __VA_ARGS__
#define __WARPCC_WIDE_OVERLOAD(Result, name, types, deduced, parameters, ...)                                       \
  template <__WARPCC_WIDE_LIST types, class _U = typename __widest<__WARPCC_WIDE_LIST deduced>::__type, class _T = _U> \
  __host__ __device__ inline Result name parameters __attribute__((__enable_if__(true, ""))) { return __VA_ARGS__; }
namespace __warpcc_wide {
__WARPCC_WIDE_STANDARD
__WARPCC_WIDE_EXTENSIONS
// Clang passes over the host's own overload only if one for the device alone is viable. Elsewhere that for double is.
__device__ long double modf(long double, long double*) __asm__("modfl");
}
#undef __WARPCC_WIDE_OVERLOAD

#define __WARPCC_WIDE_OVERLOAD(Result, name, ...) using __warpcc_wide::name;
#define __WARPCC_WIDE_TYPE long double
#define __WARPCC_WIDE_DECLARE(Result, name, parameters) using ::name##l;
__WARPCC_WIDE_STANDARD
__WARPCC_WIDE_EXTENSIONS
namespace std {
__WARPCC_WIDE_STANDARD
__WARPCC_WIDE_DECLARE_ALL
}
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE
#undef __WARPCC_WIDE_OVERLOAD

// The host keeps its own versions of these.
template <class _T = long double>
__device__ inline _T nanl(const char*) { return __builtin_nan(""); }
namespace std {
using ::nanl;
#if __cplusplus >= 201703L
template <class _A, class _B, class _C, class _T = typename __warpcc_wide::__widest<_A, _B, _C>::__type>
__device__ inline _T hypot(_A __x, _B __y, _C __z) {
  return __warpcc_wide::__c::hypot(__warpcc_wide::__c::hypot(_T(__x), _T(__y)), _T(__z));
}
#endif
}
