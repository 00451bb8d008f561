// libdevice's names, which CUDA's ldexpf and its kin call. Linked ahead of
// libdevice, they lead those calls to the library and so to users' overrides.
#include "core/functions.h"

// Where C leaves a result open, these give libdevice's.
static i32 lowThreeBits(i32 quotient) { return quotient % 8; }
static constexpr i32 ilogbOfNaN = -__INT_MAX__ - 1;

WARPCC_DEFINE f32 __nv_ldexpf(f32 x, i32 n) { return __warpcc_ldexp_f32(x, n); }
WARPCC_DEFINE f32 __nv_scalbnf(f32 x, i32 n) { return __warpcc_scalbn_f32(x, n); }
WARPCC_DEFINE f32 __nv_frexpf(f32 x, i32* n) { return __warpcc_frexp_f32(x, n); }
WARPCC_DEFINE f32 __nv_logbf(f32 x) { return __warpcc_logb_f32(x); }
WARPCC_DEFINE f32 __nv_nextafterf(f32 x, f32 y) { return __warpcc_nextafter_f32(x, y); }
WARPCC_DEFINE f32 __nv_fmodf(f32 x, f32 y) { return __warpcc_fmod_f32(x, y); }
WARPCC_DEFINE f32 __nv_remainderf(f32 x, f32 y) { return __warpcc_remainder_f32(x, y); }
WARPCC_DEFINE i32 __nv_ilogbf(f32 x) {
  const i32 exponent = __warpcc_ilogb_f32(x);
  return x != x ? ilogbOfNaN : exponent;
}
WARPCC_DEFINE f32 __nv_remquof(f32 x, f32 y, i32* n) {
  const f32 remainder = __warpcc_remquo_f32(x, y, n);
  *n = lowThreeBits(*n);
  return remainder;
}

WARPCC_DEFINE f64 __nv_ldexp(f64 x, i32 n) { return __warpcc_ldexp_f64(x, n); }
WARPCC_DEFINE f64 __nv_scalbn(f64 x, i32 n) { return __warpcc_scalbn_f64(x, n); }
WARPCC_DEFINE f64 __nv_frexp(f64 x, i32* n) { return __warpcc_frexp_f64(x, n); }
WARPCC_DEFINE f64 __nv_logb(f64 x) { return __warpcc_logb_f64(x); }
WARPCC_DEFINE f64 __nv_nextafter(f64 x, f64 y) { return __warpcc_nextafter_f64(x, y); }
WARPCC_DEFINE f64 __nv_fmod(f64 x, f64 y) { return __warpcc_fmod_f64(x, y); }
WARPCC_DEFINE f64 __nv_remainder(f64 x, f64 y) { return __warpcc_remainder_f64(x, y); }
WARPCC_DEFINE i32 __nv_ilogb(f64 x) {
  const i32 exponent = __warpcc_ilogb_f64(x);
  return x != x ? ilogbOfNaN : exponent;
}
WARPCC_DEFINE f64 __nv_remquo(f64 x, f64 y, i32* n) {
  const f64 remainder = __warpcc_remquo_f64(x, y, n);
  *n = lowThreeBits(*n);
  return remainder;
}

WARPCC_DEFINE i32 __nv_clz(i32 x) { return __warpcc_clz_u32(x); }
WARPCC_DEFINE i32 __nv_clzll(long long x) { return __warpcc_clz_u64(x); }
