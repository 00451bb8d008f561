// Division of 128-bit integers.
#include "core/wide/digits.h"

namespace wide {
namespace {

WARPCC_INLINE Digits Divide(u128 a, u128 b) {
  if (b & kTopBit) return {a >= b, a >= b ? a - b : a};
  int shift = LeadingZeros(b | 1) - 1;
  Digits q = LongDivide(a, b << shift, shift);
  return {q.value, q.remainder >> shift};
}

WARPCC_INLINE u128 NegateIf(bool negate, u128 x) { return negate ? -x : x; }

WARPCC_INLINE Digits DivideMagnitudes(i128 a, i128 b) { return Divide(NegateIf(a < 0, a), NegateIf(b < 0, b)); }

}  // namespace

WARPCC_DEFINE u128 __warpcc_div_u128(u128 a, u128 b) { return Divide(a, b).value; }
WARPCC_DEFINE u128 __warpcc_rem_u128(u128 a, u128 b) { return Divide(a, b).remainder; }
WARPCC_DEFINE i128 __warpcc_div_i128(i128 a, i128 b) { return NegateIf((a ^ b) < 0, DivideMagnitudes(a, b).value); }
WARPCC_DEFINE i128 __warpcc_rem_i128(i128 a, i128 b) { return NegateIf(a < 0, DivideMagnitudes(a, b).remainder); }

}  // namespace wide
