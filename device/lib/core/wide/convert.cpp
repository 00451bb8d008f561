// Conversions among double, the wide formats and 128-bit integers: __warpcc_to_RESULT_OPERAND.
#include "core/wide/number.h"

namespace wide {
namespace {

WARPCC_INLINE Number FromDouble(double x) { return Decode<Binary64>(__builtin_bit_cast(u64, x)); }

template <Rounding R = Rounding::kToNearest>
WARPCC_INLINE double ToDouble(Number x) {
  return __builtin_bit_cast(double, u64(Encode<Binary64, R>(x)));
}

// C++ leaves open what a value out of range becomes. It saturates, as the GPU's own conversions do.
WARPCC_INLINE u128 ToUnsigned(Number x) {
  if (x.negative || x.IsNaN()) return 0;
  return x.IsInfinite() || x.exponent > 127 ? ~u128(0) : Split(x).whole;
}

WARPCC_INLINE i128 ToSigned(Number x) {
  u128 magnitude = ToUnsigned(Abs(x));
  if (magnitude >= kTopBit) return x.negative ? kTopBit : kTopBit - 1;
  return x.negative ? -magnitude : magnitude;
}

}  // namespace

WARPCC_FOR_BOTH_FORMATS(double, to_f64, (u128 x), ToDouble(Decode<F>(x)))
WARPCC_FOR_BOTH_FORMATS(double, to_odd_f64, (u128 x), ToDouble<Rounding::kToOdd>(Decode<F>(x)))
WARPCC_FOR_BOTH_FORMATS(i128, to_i128, (u128 x), ToSigned(Decode<F>(x)))
WARPCC_FOR_BOTH_FORMATS(u128, to_u128, (u128 x), ToUnsigned(Decode<F>(x)))

WARPCC_DEFINE u128 __warpcc_to_f80_f64(double x) { return Encode<X87>(FromDouble(x)); }
WARPCC_DEFINE u128 __warpcc_to_f80_f128(u128 x) { return Encode<X87>(Decode<Binary128>(x)); }
WARPCC_DEFINE u128 __warpcc_to_f80_i128(i128 x) { return Encode<X87>(FromSigned(x)); }
WARPCC_DEFINE u128 __warpcc_to_f80_u128(u128 x) { return Encode<X87>(FromUnsigned(x)); }

WARPCC_DEFINE u128 __warpcc_to_f128_f64(double x) { return Encode<Binary128>(FromDouble(x)); }
WARPCC_DEFINE u128 __warpcc_to_f128_f80(u128 x) { return Encode<Binary128>(Decode<X87>(x)); }
WARPCC_DEFINE u128 __warpcc_to_f128_i128(i128 x) { return Encode<Binary128>(FromSigned(x)); }
WARPCC_DEFINE u128 __warpcc_to_f128_u128(u128 x) { return Encode<Binary128>(FromUnsigned(x)); }

WARPCC_DEFINE double __warpcc_to_f64_i128(i128 x) { return ToDouble(FromSigned(x)); }
WARPCC_DEFINE double __warpcc_to_f64_u128(u128 x) { return ToDouble(FromUnsigned(x)); }
WARPCC_DEFINE double __warpcc_to_odd_f64_i128(i128 x) { return ToDouble<Rounding::kToOdd>(FromSigned(x)); }
WARPCC_DEFINE double __warpcc_to_odd_f64_u128(u128 x) { return ToDouble<Rounding::kToOdd>(FromUnsigned(x)); }

WARPCC_DEFINE i128 __warpcc_to_i128_f64(double x) { return ToSigned(FromDouble(x)); }
WARPCC_DEFINE u128 __warpcc_to_u128_f64(double x) { return ToUnsigned(FromDouble(x)); }

}  // namespace wide
