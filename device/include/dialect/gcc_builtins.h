// GCC's builtins that Clang lacks, where others or the C library do the same.
#pragma clang system_header

#define __builtin_finite(x) __builtin_isfinite((double)(x))
#define __builtin_finitef(x) __builtin_isfinite((float)(x))
#define __builtin_finitel(x) __builtin_isfinite((long double)(x))
#define __builtin_isinff(x) __builtin_isinf_sign((float)(x))
#define __builtin_isinfl(x) __builtin_isinf_sign((long double)(x))
#define __builtin_isnanf(x) __builtin_isnan((float)(x))
#define __builtin_isnanl(x) __builtin_isnan((long double)(x))

#define __builtin_clzimax __builtin_clzll
#define __builtin_ctzimax __builtin_ctzll
#define __builtin_ffsimax __builtin_ffsll
#define __builtin_parityimax __builtin_parityll
#define __builtin_popcountimax __builtin_popcountll

#define __WARPCC_ROUNDED(Integer, name, rounding)                                            \
  inline Integer __builtin_##name(double __x) { return (Integer)__builtin_##rounding(__x); } \
  inline Integer __builtin_##name##f(float __x) { return (Integer)__builtin_##rounding##f(__x); }
__WARPCC_ROUNDED(int, iceil, ceil)
__WARPCC_ROUNDED(int, ifloor, floor)
__WARPCC_ROUNDED(int, irint, rint)
__WARPCC_ROUNDED(int, iround, round)
__WARPCC_ROUNDED(long, lceil, ceil)
__WARPCC_ROUNDED(long, lfloor, floor)
__WARPCC_ROUNDED(long long, llceil, ceil)
__WARPCC_ROUNDED(long long, llfloor, floor)
#undef __WARPCC_ROUNDED

#ifdef __SIZEOF_INT128__
__host__ __device__ inline __uint128_t __builtin_bswap128(__uint128_t __x) {
  return (__uint128_t)__builtin_bswap64((unsigned long long)__x) << 64 |
         __builtin_bswap64((unsigned long long)(__x >> 64));
}
#endif

#if __cplusplus >= 201402L
#define __WARPCC_OVERFLOWS(name)                                                      \
  template <class __A, class __B, class __Result>                                     \
  constexpr bool __builtin_##name##_overflow_p(__A __a, __B __b, __Result __result) { \
    return __builtin_##name##_overflow(__a, __b, &__result);                          \
  }
__WARPCC_OVERFLOWS(add)
__WARPCC_OVERFLOWS(sub)
__WARPCC_OVERFLOWS(mul)
#undef __WARPCC_OVERFLOWS
#endif

// Indices wrap around.
template <class __Vector, class __Mask>
__host__ __device__ inline __Vector __builtin_shuffle(__Vector __first, __Vector __second, __Mask __mask) {
  const unsigned __count = __builtin_vectorelements(__Vector);
  __Vector __chosen = __first;
  for (unsigned __lane = 0; __lane < __count; ++__lane) {
    const unsigned __index = (unsigned)__mask[__lane] % (2 * __count);
    __chosen[__lane] = __index < __count ? __first[__index] : __second[__index - __count];
  }
  return __chosen;
}

template <class __Vector, class __Mask>
__host__ __device__ inline __Vector __builtin_shuffle(__Vector __only, __Mask __mask) {
  return __builtin_shuffle(__only, __only, __mask);
}
