// The circular functions and their inverses.
#pragma once

#include "core/wide/constants.h"
#include "core/wide/long_number.h"
#include "core/wide/series.h"

namespace wide {

// An angle is so many quarter turns and a rest of at most pi/4.
struct Angle {
  Number rest;
  u32 quarters;
};

// Returns 128 bits of the table, from a position on.
WARPCC_INLINE u128 BitsOfTwoOverPi(int position) {
  const u64* word = kTwoOverPi + position / 64;
  int shift = position % 64;
  return Join(word[0], word[1]) << shift | word[2] >> 1 >> (63 - shift);
}

// Payne and Hanek's reduction: multiplies by just those bits of 2/pi that give neither whole turns
// nor too little to count. The 254 bits of the fraction outlast the worst cancellation.
WARPCC_SHARED Angle Reduce(Number x) {
  if (x.IsZero() || x.exponent < -1) return {x, 0};
  int position = kTwoOverPiPadding + x.exponent - 129;
  u128 low, high = __warpcc_mul_wide_u128(x.significand, BitsOfTwoOverPi(position + 128), &low);
  u128 carried = MulHigh(x.significand, BitsOfTwoOverPi(position + 256));
  low += carried;
  high += x.significand * BitsOfTwoOverPi(position) + (low < carried);

  bool past_half = high >> 125 & 1;
  u32 quarters = u32(high >> 126) + past_half;
  if (past_half) high = ~high, low = ~low;
  Number rest = Narrow(NormalizeLong(past_half != x.negative, high << 2 >> 2, low, 1)) * Head(kHalfPi);
  return {rest, x.negative ? -quarters : quarters};
}

WARPCC_SHARED Number SineOf(Angle angle) {
  bool cosine = angle.quarters & 1;
  Number sum = Series(kInverseFactorials.at + !cosine, 2, 16, -(angle.rest * angle.rest));
  Number result = cosine ? sum : angle.rest * sum;
  return angle.quarters & 2 ? -result : result;
}

WARPCC_INLINE Number CosineOf(Angle angle) { return SineOf({angle.rest, angle.quarters + 1}); }

WARPCC_INLINE Number NoAngle(Number x) { return x.IsNaN() ? x : Invalid(); }

WARPCC_INLINE Number Sin(Number x) { return x.kind > Kind::kFinite ? NoAngle(x) : SineOf(Reduce(x)); }
WARPCC_INLINE Number Cos(Number x) { return x.kind > Kind::kFinite ? NoAngle(x) : CosineOf(Reduce(x)); }

WARPCC_INLINE Number Tan(Number x) {
  if (x.kind > Kind::kFinite) return NoAngle(x);
  Angle angle = Reduce(x);
  return SineOf(angle) / CosineOf(angle);
}

// For t in [0, 1]. With c the nearest eighth, atan(t) is atan(c) + atan((t - c) / (1 + t c)).
WARPCC_INLINE Number SmallAtan(Number t) {
  int eighths = NearestInt(Scale(t, 3));
  Number c = Scale(FromInt(eighths), -3), u = (t - c) / (One() + t * c);
  return Head(kAtanOfEighths[eighths]) + u * Series(kInverseOddNumbers.at, 1, 16, -(u * u));
}

WARPCC_SHARED Number Atan2(Number y, Number x) {
  if (x.IsNaN() || y.IsNaN()) return ChooseNaN(y, x);
  bool steep = IsSmaller(x, y);
  Number slope = y.IsZero() ? Zero() : x.IsInfinite() && y.IsInfinite() ? One() : Abs(steep ? x / y : y / x);
  Number angle = SmallAtan(slope);
  if (steep) angle = Head(kHalfPi) - angle;
  if (x.negative) angle = Scale(Head(kHalfPi), 1) - angle;
  return WithSign(angle, y.negative);
}

WARPCC_INLINE Number OtherLeg(Number x) { return Sqrt((One() - x) * (One() + x)); }

WARPCC_INLINE Number Atan(Number x) { return Atan2(x, One()); }
WARPCC_INLINE Number Asin(Number x) { return Atan2(x, OtherLeg(x)); }
WARPCC_INLINE Number Acos(Number x) { return Atan2(OtherLeg(x), x); }

}  // namespace wide
