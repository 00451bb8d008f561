// Device twins for the host functions that the STL's <complex> calls.
namespace __warpcc {
// Gives exp(x) * y * 2^scale, also where exp(x) alone is out of range.
__device__ inline double __scaled_exp(double __x, double __y, int __scale) {
  if (__y == 0) return __y;
  if (!(::fabs(__x) > 700)) return ::ldexp(::exp(__x), __scale) * __y;
  const double __root = ::exp(__x / 4);
  return ::ldexp(__y * __root, __scale) * __root * __root * __root;
}
}  // namespace __warpcc

// Beyond 20, cosh and sinh are half of exp to the last bit.
#define __WARPCC_COMPLEX_SUPPORT(Real, exp_times, cosh_times, sinh_times)                               \
  static __device__ inline short exp_times(Real* __x, Real __y, short __scale) {                        \
    *__x = (Real)(__warpcc::__scaled_exp(*__x, __y, __scale));                                          \
    return short(::fpclassify(*__x));                                                                   \
  }                                                                                                     \
  static __device__ inline Real cosh_times(Real __x, Real __y) {                                        \
    if (::fabs(__x) > 20) return (Real)(__warpcc::__scaled_exp(::fabs(__x), __y, -1));                  \
    return ::cosh(__x) * __y;                                                                           \
  }                                                                                                     \
  static __device__ inline Real sinh_times(Real __x, Real __y) {                                        \
    if (::fabs(__x) > 20) return (Real)(__warpcc::__scaled_exp(::fabs(__x), __x < 0 ? -__y : __y, -1)); \
    return ::sinh(__x) * __y;                                                                           \
  }
__WARPCC_COMPLEX_SUPPORT(float, _FExp, _FCosh, _FSinh)
__WARPCC_COMPLEX_SUPPORT(double, _Exp, _Cosh, _Sinh)
__WARPCC_COMPLEX_SUPPORT(long double, _LExp, _LCosh, _LSinh)
#undef __WARPCC_COMPLEX_SUPPORT

// Its logarithm and square root swap two numbers, which is constexpr only from C++20.
#if !_HAS_CXX20
namespace std {
template <class _Real, enable_if_t<is_floating_point_v<_Real>, long> = 0>
__device__ void swap(_Real& __a, _Real& __b) noexcept {
  const _Real __old = __a;
  __a = __b;
  __b = __old;
}
}  // namespace std
#endif
