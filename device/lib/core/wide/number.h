// Arithmetic on unpacked numbers. For operands from a storage format each result can be rounded
// correctly; for any others it is good to about 124 bits.
#pragma once

#include "core/wide/digits.h"
#include "core/wide/format.h"

namespace wide {

// As x86 does, prefers the larger payload.
WARPCC_INLINE Number ChooseNaN(Number a, Number b) {
  return !b.IsNaN() || (a.IsNaN() && a.significand >= b.significand) ? a : b;
}

// Compares the magnitudes of numbers that are not NaN.
WARPCC_INLINE bool IsSmaller(Number a, Number b) {
  if (a.kind != b.kind || !a.IsFinite()) return a.kind < b.kind;
  return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand < b.significand;
}

WARPCC_INLINE Number AnySum(Number a, Number b) {
  if (!a.IsFinite() || !b.IsFinite()) {
    if (a.IsNaN() || b.IsNaN()) return ChooseNaN(a, b);
    if (a.kind != b.kind) return a.kind > b.kind ? a : b;
    if (a.negative == b.negative) return a;
    return a.IsZero() ? Zero() : Invalid();
  }
  bool swap = IsSmaller(a, b);
  Number large = swap ? b : a, small = swap ? a : b;
  u128 x = large.significand >> 1, y = ShiftRightSticky(small.significand, large.exponent - small.exponent + 1);
  u128 sum = a.negative == b.negative ? x + y : x - y;
  return Normalize(large.negative && sum != 0, sum, large.exponent + 1);
}

WARPCC_SHARED Number operator+(Number a, Number b) { return AnySum(a, b); }
WARPCC_INLINE Number operator-(Number a, Number b) { return a + (b.IsNaN() ? b : -b); }

// For operands of which one at least is zero, infinite or NaN.
WARPCC_INLINE Number SpecialProduct(Number a, Number b) {
  if (a.IsNaN() || b.IsNaN()) return ChooseNaN(a, b);
  bool negative = a.negative != b.negative;
  if (!a.IsInfinite() && !b.IsInfinite()) return Zero(negative);
  return a.IsZero() || b.IsZero() ? Invalid() : Infinity(negative);
}

template <int Precision = 128>
WARPCC_INLINE Number FiniteProduct(Number a, Number b) {
  u128 low = 0;
  u128 high = Precision <= 64 ? u128(High(a.significand)) * High(b.significand)
                              : __warpcc_mul_wide_u128(a.significand, b.significand, &low);
  u32 shift = !(high & kTopBit);
  return {__warpcc_shift_left_short_u128(high, shift) | (low != 0), a.exponent + b.exponent + 1 - int(shift),
          Kind::kFinite, a.negative != b.negative};
}

WARPCC_INLINE Number AnyProduct(Number a, Number b) {
  return a.IsFinite() && b.IsFinite() ? FiniteProduct(a, b) : SpecialProduct(a, b);
}

WARPCC_SHARED Number operator*(Number a, Number b) { return AnyProduct(a, b); }

template <int Precision>
WARPCC_INLINE Number Quotient(Number a, Number b) {
  if (!a.IsFinite() || !b.IsFinite())
    return SpecialProduct(a, b.IsZero() ? Infinity(b.negative) : b.IsInfinite() ? Zero(b.negative) : b);
  constexpr int kBits = Precision <= 64 ? 84 : 126;
  Digits q = LongDivide(a.significand >> 1, b.significand >> 1, kBits);
  u128 bits = q.value << (127 - kBits);
  u32 shift = !(bits & kTopBit);
  return {__warpcc_shift_left_short_u128(bits, shift) | (q.remainder != 0), a.exponent - b.exponent - int(shift),
          Kind::kFinite, a.negative != b.negative};
}

WARPCC_SHARED Number operator/(Number a, Number b) { return Quotient<128>(a, b); }

template <int Precision>
WARPCC_INLINE Number Root(Number x) {
  if (x.IsNaN() || x.IsZero()) return x;
  if (x.negative) return Invalid();
  if (x.IsInfinite()) return x;
  constexpr int kSteps = Precision <= 64 ? 1 : 2;
  Digits root = LongRoot<kSteps>(x.exponent & 1 ? x.significand : x.significand >> 1);
  return {root.value << (71 - kSteps * kRootDigitBits) | (root.remainder != 0), x.exponent >> 1, Kind::kFinite, false};
}

WARPCC_SHARED Number Sqrt(Number x) { return Root<128>(x); }

// The magnitude of a number that is zero, or finite and below 2^128, on each side of the point.
struct Parts {
  u128 whole, fraction;
};

WARPCC_INLINE Parts Split(Number x) {
  if (x.IsZero()) return {0, 0};
  if (x.exponent < 0) return {0, ShiftRightSticky(x.significand, -1 - x.exponent)};
  return {x.significand >> (127 - x.exponent), x.significand << x.exponent << 1};
}

}  // namespace wide
