// <cmath>'s overloads for the wide types. They are templates that only a wide argument selects, so
// no other call changes its meaning or becomes ambiguous.
#pragma once

#include "names.h"

namespace __warpcc_wide {

// 0 for what is not a number, 1 for a narrow one, then the wide types in the order of promotion.
template <class _T>
struct __rank {
  enum { __value = __is_arithmetic(_T) || __is_enum(_T) };
};
template <>
struct __rank<long double> {
  enum { __value = 2 };
};

#ifdef __SIZEOF_FLOAT128__
template <>
struct __rank<__float128> {
  enum { __value = 3 };
};
#endif

template <class _A, class _B = _A, class _C = _A, int __x = __rank<_A>::__value, int __y = __rank<_B>::__value,
          int __z = __rank<_C>::__value>
struct __widest {
  enum { __value = !__x || !__y || !__z ? 0 : __x > __y&& __x > __z ? __x : __y > __z ? __y : __z };
};

template <bool _Selected, class _Result>
struct __if {};
template <class _Result>
struct __if<true, _Result> {
  typedef _Result __type;
};

}  // namespace __warpcc_wide

// clang-format off

// The enable_if attribute wins the tie with Clang's own templates for mixed arguments, which would
// compute pow(x, 2) in double whatever x is.
#define __WARPCC_WIDE_TEMPLATE(sides, rank, Result, name, types, deduced, parameters, ...)                    \
  template <__WARPCC_WIDE_LIST types>                                                                             \
  sides inline __attribute__((always_inline))                                                                     \
  typename __if<__widest<__WARPCC_WIDE_LIST deduced>::__value == rank, Result>::__type name parameters             \
      __attribute__((enable_if(true, ""))) {                                                                      \
    return __VA_ARGS__;                                                                                           \
  }
#define __WARPCC_WIDE_LIST(...) __VA_ARGS__

// Makes a type depend on the template's first parameter, so that nothing is checked until a call.
namespace __warpcc_wide {
template <class _T, class>
struct __later { typedef _T __type; };
}
#define __WARPCC_WIDE_AS(T, x) (typename __later<T, _A>::__type)(x)

#define __WARPCC_WIDE_1(Result, name) \
  __WARPCC_WIDE_OVERLOAD(Result, name, (class _A), (_A), (_A __x), __c::name(__x))
#define __WARPCC_WIDE_2(T, name)                                                    \
  __WARPCC_WIDE_OVERLOAD(T, name, (class _A, class _B), (_A, _B), (_A __x, _B __y), \
                         __c::name(__WARPCC_WIDE_AS(T, __x), __WARPCC_WIDE_AS(T, __y)))
#define __WARPCC_WIDE_WITH(T, name, Second) \
  __WARPCC_WIDE_OVERLOAD(T, name, (class _A), (_A), (_A __x, Second __y), __c::name(__x, __y))
#define __WARPCC_WIDE_TEST(name) \
  __WARPCC_WIDE_OVERLOAD(bool, name, (class _A), (_A), (_A __x), __builtin_##name(__x))
#define __WARPCC_WIDE_RELATION(name) \
  __WARPCC_WIDE_OVERLOAD(bool, name, (class _A, class _B), (_A, _B), (_A __x, _B __y), __builtin_##name(__x, __y))

#define __WARPCC_WIDE_STANDARD(T)                                                                                 \
  __WARPCC_WIDE_UNARY(__WARPCC_WIDE_1, T)                                                                         \
  __WARPCC_WIDE_BINARY(__WARPCC_WIDE_2, T)                                                                        \
  __WARPCC_WIDE_WITH(T, frexp, int*) __WARPCC_WIDE_WITH(T, modf, T*) __WARPCC_WIDE_WITH(T, ldexp, int)            \
  __WARPCC_WIDE_WITH(T, scalbn, int) __WARPCC_WIDE_WITH(T, scalbln, long)                                         \
  __WARPCC_WIDE_TEST(isnan) __WARPCC_WIDE_TEST(isinf) __WARPCC_WIDE_TEST(isfinite) __WARPCC_WIDE_TEST(isnormal)   \
  __WARPCC_WIDE_TEST(signbit) __WARPCC_WIDE_RELATION(isless) __WARPCC_WIDE_RELATION(islessequal)                  \
  __WARPCC_WIDE_RELATION(isgreater) __WARPCC_WIDE_RELATION(isgreaterequal)                                        \
  __WARPCC_WIDE_RELATION(islessgreater) __WARPCC_WIDE_RELATION(isunordered)                                       \
  __WARPCC_WIDE_OVERLOAD(T, abs, (class _A), (_A), (_A __x), __c::fabs(__x))                                      \
  __WARPCC_WIDE_OVERLOAD(int, fpclassify, (class _A), (_A), (_A __x),                                             \
                         __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, __x))        \
  __WARPCC_WIDE_OVERLOAD(T, fma, (class _A, class _B, class _C), (_A, _B, _C), (_A __x, _B __y, _C __z),          \
                         __c::fma(__WARPCC_WIDE_AS(T, __x), __WARPCC_WIDE_AS(T, __y), __WARPCC_WIDE_AS(T, __z)))  \
  __WARPCC_WIDE_OVERLOAD(T, remquo, (class _A, class _B), (_A, _B), (_A __x, _B __y, int* __q),                   \
                         __c::remquo(__WARPCC_WIDE_AS(T, __x), __WARPCC_WIDE_AS(T, __y), __q))

// CUDA has these for double, outside namespace std.
#define __WARPCC_WIDE_EXTENSIONS(T)                                                                               \
  __WARPCC_WIDE_1(T, exp10)                                                                                       \
  __WARPCC_WIDE_OVERLOAD(void, sincos, (class _A), (_A), (_A __x, T* __s, T* __t), __c::sincos(__x, __s, __t))    \
  __WARPCC_WIDE_OVERLOAD(T, min, (class _A, class _B), (_A, _B), (_A __x, _B __y), \
                         __c::fmin(__WARPCC_WIDE_AS(T, __x), __WARPCC_WIDE_AS(T, __y))) \
  __WARPCC_WIDE_OVERLOAD(T, max, (class _A, class _B), (_A, _B), (_A __x, _B __y), \
                         __c::fmax(__WARPCC_WIDE_AS(T, __x), __WARPCC_WIDE_AS(T, __y)))

namespace __warpcc_wide {
// The host has its own standard overloads for long double.
#define __WARPCC_WIDE_OVERLOAD(...) __WARPCC_WIDE_TEMPLATE(__device__, 2, __VA_ARGS__)
__WARPCC_WIDE_STANDARD(long double)
#undef __WARPCC_WIDE_OVERLOAD
#define __WARPCC_WIDE_OVERLOAD(...) __WARPCC_WIDE_TEMPLATE(__host__ __device__, 2, __VA_ARGS__)
__WARPCC_WIDE_EXTENSIONS(long double)
#undef __WARPCC_WIDE_OVERLOAD
#ifdef __SIZEOF_FLOAT128__
#define __WARPCC_WIDE_OVERLOAD(...) __WARPCC_WIDE_TEMPLATE(__host__ __device__, 3, __VA_ARGS__)
__WARPCC_WIDE_STANDARD(__float128)
__WARPCC_WIDE_EXTENSIONS(__float128)
#undef __WARPCC_WIDE_OVERLOAD
#endif
}

#define __WARPCC_WIDE_OVERLOAD(Result, name, ...) using __warpcc_wide::name;
__WARPCC_WIDE_STANDARD(void)
__WARPCC_WIDE_EXTENSIONS(void)
namespace std {
__WARPCC_WIDE_STANDARD(void)
}
#undef __WARPCC_WIDE_OVERLOAD

#define __WARPCC_WIDE_TYPE long double
#define __WARPCC_WIDE_DECLARE(Result, name, parameters) using ::name##l;
namespace std {
__WARPCC_WIDE_DECLARE_ALL
}
#undef __WARPCC_WIDE_DECLARE
#undef __WARPCC_WIDE_TYPE
