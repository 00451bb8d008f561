// The rest of <cmath> for the device. Clang declares float overloads and counts on the toolkit to define
// them, which it does for every host but Visual C++. Nobody defines those for long double, which here has
// the format of double.
#define __WARPCC_MATH static __device__ __inline__ __attribute__((__always_inline__))

#define __WARPCC_FLOAT(Result, name, parameters, ...) \
  __WARPCC_MATH Result name parameters { return ::name##f(__VA_ARGS__); }
#define __WARPCC_UNARY(name) __WARPCC_FLOAT(float, name, (float __x), __x)
#define __WARPCC_BINARY(name) __WARPCC_FLOAT(float, name, (float __x, float __y), __x, __y)
// clang-format off
__WARPCC_UNARY(acosh) __WARPCC_UNARY(asinh) __WARPCC_UNARY(atanh) __WARPCC_UNARY(cbrt)
__WARPCC_UNARY(erf) __WARPCC_UNARY(erfc) __WARPCC_UNARY(exp2) __WARPCC_UNARY(expm1)
__WARPCC_UNARY(lgamma) __WARPCC_UNARY(log1p) __WARPCC_UNARY(log2) __WARPCC_UNARY(logb)
__WARPCC_UNARY(nearbyint) __WARPCC_UNARY(rint) __WARPCC_UNARY(round) __WARPCC_UNARY(tgamma)
__WARPCC_UNARY(trunc)
__WARPCC_BINARY(copysign) __WARPCC_BINARY(fdim) __WARPCC_BINARY(fmax) __WARPCC_BINARY(fmin)
__WARPCC_BINARY(hypot) __WARPCC_BINARY(nextafter) __WARPCC_BINARY(remainder)
__WARPCC_FLOAT(int, ilogb, (float __x), __x)
__WARPCC_FLOAT(long, lrint, (float __x), __x)
__WARPCC_FLOAT(long, lround, (float __x), __x)
__WARPCC_FLOAT(long long, llrint, (float __x), __x)
__WARPCC_FLOAT(long long, llround, (float __x), __x)
__WARPCC_FLOAT(float, scalbn, (float __x, int __n), __x, __n)
__WARPCC_FLOAT(float, scalbln, (float __x, long __n), __x, __n)
__WARPCC_FLOAT(float, remquo, (float __x, float __y, int* __n), __x, __y, __n)
__WARPCC_FLOAT(float, fma, (float __x, float __y, float __z), __x, __y, __z)
// clang-format on
#undef __WARPCC_UNARY
#undef __WARPCC_BINARY
#undef __WARPCC_FLOAT

// As templates these give way to the STL's own overloads, which become constexpr release by release.
#define __WARPCC_NAMED(Result, name, parameters, ...) \
  template <class = void>                             \
  __WARPCC_MATH Result name parameters {              \
    return __VA_ARGS__;                               \
  }                                                   \
  namespace std {                                     \
  using ::name;                                       \
  }
#define __WARPCC_LONG(Result, name, parameters, ...)            \
  __WARPCC_NAMED(Result, name, parameters, ::name(__VA_ARGS__)) \
  __WARPCC_NAMED(Result, name##l, parameters, ::name(__VA_ARGS__))
#define __WARPCC_UNARY(name) __WARPCC_LONG(long double, name, (long double __x), double(__x))
#define __WARPCC_BINARY(name) \
  __WARPCC_LONG(long double, name, (long double __x, long double __y), double(__x), double(__y))
    // clang-format off
__WARPCC_UNARY(acos) __WARPCC_UNARY(acosh) __WARPCC_UNARY(asin) __WARPCC_UNARY(asinh)
__WARPCC_UNARY(atan) __WARPCC_UNARY(atanh) __WARPCC_UNARY(cbrt) __WARPCC_UNARY(ceil)
__WARPCC_UNARY(cos) __WARPCC_UNARY(cosh) __WARPCC_UNARY(erf) __WARPCC_UNARY(erfc)
__WARPCC_UNARY(exp) __WARPCC_UNARY(exp2) __WARPCC_UNARY(expm1) __WARPCC_UNARY(fabs)
__WARPCC_UNARY(floor) __WARPCC_UNARY(lgamma) __WARPCC_UNARY(log) __WARPCC_UNARY(log10)
__WARPCC_UNARY(log1p) __WARPCC_UNARY(log2) __WARPCC_UNARY(logb) __WARPCC_UNARY(nearbyint)
__WARPCC_UNARY(rint) __WARPCC_UNARY(round) __WARPCC_UNARY(sin) __WARPCC_UNARY(sinh)
__WARPCC_UNARY(sqrt) __WARPCC_UNARY(tan) __WARPCC_UNARY(tanh) __WARPCC_UNARY(tgamma)
__WARPCC_UNARY(trunc)
__WARPCC_BINARY(atan2) __WARPCC_BINARY(copysign) __WARPCC_BINARY(fdim) __WARPCC_BINARY(fmax)
__WARPCC_BINARY(fmin) __WARPCC_BINARY(fmod) __WARPCC_BINARY(hypot) __WARPCC_BINARY(nextafter)
__WARPCC_BINARY(pow) __WARPCC_BINARY(remainder)
__WARPCC_LONG(int, ilogb, (long double __x), double(__x))
__WARPCC_LONG(long, lrint, (long double __x), double(__x))
__WARPCC_LONG(long, lround, (long double __x), double(__x))
__WARPCC_LONG(long long, llrint, (long double __x), double(__x))
__WARPCC_LONG(long long, llround, (long double __x), double(__x))
__WARPCC_LONG(long double, frexp, (long double __x, int* __n), double(__x), __n)
__WARPCC_LONG(long double, ldexp, (long double __x, int __n), double(__x), __n)
__WARPCC_LONG(long double, scalbn, (long double __x, int __n), double(__x), __n)
__WARPCC_LONG(long double, scalbln, (long double __x, long __n), double(__x), __n)
__WARPCC_LONG(long double, remquo, (long double __x, long double __y, int* __n), double(__x), double(__y), __n)
__WARPCC_NAMED(long double, abs, (long double __x), ::fabs(double(__x)))
__WARPCC_NAMED(int, fpclassify, (long double __x), ::fpclassify(double(__x)))
__WARPCC_NAMED(bool, isnormal, (long double __x), ::isnormal(double(__x)))
__WARPCC_NAMED(long double, nanl, (const char* __tag), ::nan(__tag))

// Clang declares these and leaves them undefined.
__WARPCC_MATH int __finitel(long double __x) { return ::__isfinited(double(__x)); }
__WARPCC_MATH int __isinfl(long double __x) { return ::__isinf(double(__x)); }
__WARPCC_MATH int __isnanl(long double __x) { return ::__isnan(double(__x)); }
__WARPCC_MATH bool signbit(long double __x) { return ::signbit(double(__x)); }
__WARPCC_MATH long double fma(long double __x, long double __y, long double __z) {
  return ::fma(double(__x), double(__y), double(__z));
}
__WARPCC_NAMED(long double, fmal, (long double __x, long double __y, long double __z), ::fma(__x, __y, __z))

__WARPCC_MATH long double modfl(long double __x, long double* __whole) {
  double __part;
  const double __fraction = ::modf(double(__x), &__part);
  *__whole = __part;
  return __fraction;
}
__WARPCC_NAMED(long double, modf, (long double __x, long double* __whole), ::modfl(__x, __whole))

// Rounded to float, a target that is only just beyond x would equal it.
__WARPCC_NAMED(float, nexttowardf, (float __x, long double __y),
               ::nextafterf(__x, __y > __x ? __builtin_inff() : __y < __x ? -__builtin_inff() : float(__y)))
__WARPCC_NAMED(long double, nexttowardl, (long double __x, long double __y), ::nextafter(__x, __y))
__WARPCC_NAMED(float, nexttoward, (float __x, long double __y), ::nexttowardf(__x, __y))
__WARPCC_NAMED(double, nexttoward, (double __x, long double __y), ::nextafter(__x, double(__y)))
__WARPCC_NAMED(long double, nexttoward, (long double __x, long double __y), ::nextafter(__x, __y))
// clang-format on

namespace std {
using ::fma;
using ::modfl;
#if _HAS_CXX17
template <class _X, class _Y, class _Z, enable_if_t<is_same_v<decltype(_X() + _Y() + _Z()), long double>, int> = 0>
__WARPCC_MATH long double hypot(_X __x, _Y __y, _Z __z) {
  return ::norm3d(__x, __y, __z);
}
#endif
}  // namespace std

#undef __WARPCC_BINARY
#undef __WARPCC_UNARY
#undef __WARPCC_LONG
#undef __WARPCC_NAMED
#undef __WARPCC_MATH
