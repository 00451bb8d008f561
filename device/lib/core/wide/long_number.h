// Numbers of 256 bits, which hold a product exactly.
#pragma once

#include "core/wide/number.h"

namespace wide {

// Zero if high is; otherwise as a finite Number, whose significand goes on in low.
struct LongNumber {
  u128 high, low;
  int exponent;
  bool negative;
};

WARPCC_INLINE LongNumber NormalizeLong(bool negative, u128 high, u128 low, int exponent) {
  if (high == 0) {
    Number rest = Normalize(negative, low, exponent - 128);
    return {rest.significand, 0, rest.exponent, negative};
  }
  int shift = LeadingZeros(high);
  return {high << shift | low >> 1 >> (127 - shift), low << shift, exponent - shift, negative};
}

// For a number that is zero or finite.
WARPCC_INLINE LongNumber Widen(Number x) { return {x.significand, 0, x.exponent, x.negative}; }

WARPCC_INLINE Number Head(LongNumber x) {
  return {x.high, x.exponent, x.high ? Kind::kFinite : Kind::kZero, x.negative};
}
WARPCC_INLINE Number Tail(LongNumber x) { return Normalize(x.negative, x.low, x.exponent - 128); }

WARPCC_INLINE Number Narrow(LongNumber x) {
  x.high |= x.low != 0;
  return Head(x);
}

// For numbers that are zero or finite.
WARPCC_INLINE LongNumber ExactProduct(Number a, Number b) {
  u128 low, high = __warpcc_mul_wide_u128(a.significand, b.significand, &low);
  int exponent = a.exponent + b.exponent;
  bool negative = a.negative != b.negative;
  if (high & kTopBit) return {high, low, exponent + 1, negative};
  return {high << 1 | low >> 127, low << 1, exponent, negative};
}

WARPCC_INLINE LongNumber Sum(LongNumber a, LongNumber b) {
  if (a.high == 0 || b.high == 0) return a.high ? a : b;
  bool swap = a.exponent != b.exponent ? a.exponent < b.exponent : a.high != b.high ? a.high < b.high : a.low < b.low;
  LongNumber large = swap ? b : a, small = swap ? a : b;

  // Both move down by one more bit, to make room for a carry.
  int distance = large.exponent - small.exponent + 1;
  u128 high = 0, low;
  if (distance >= 128) {
    low = ShiftRightSticky(small.high, distance - 128) | (small.low != 0);
  } else {
    high = small.high >> distance;
    low = small.high << (128 - distance) | ShiftRightSticky(small.low, distance);
  }
  if (a.negative != b.negative) {
    high = ~high + (low == 0);
    low = -low;
  }
  u128 sum_low = (large.high << 127 | large.low >> 1) + low;
  u128 sum_high = (large.high >> 1) + high + (sum_low < low);
  return NormalizeLong(large.negative && (sum_high | sum_low) != 0, sum_high, sum_low, large.exponent + 1);
}

WARPCC_SHARED LongNumber operator+(LongNumber a, LongNumber b) { return Sum(a, b); }

WARPCC_SHARED LongNumber operator*(LongNumber a, Number b) { return ExactProduct(Head(a), b) + Widen(Tail(a) * b); }

}  // namespace wide
