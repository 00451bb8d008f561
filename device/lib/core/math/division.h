// The portable algorithms for exact remainders. An override can fall back on
// them, or tell them more about its target.
#pragma once

#include "core/math/exponent.h"

namespace warpcc {

// What the algorithms assume of a target. An override can give its own.
struct AnyTarget {
  // This may be wrong by 2.5 ULP, as OpenCL's division may. It is given only
  // normal numbers whose reciprocals are normal.
  template <class T>
  static T reciprocal(T x) {
    return 1 / x;
  }
  static bool mayFlush() { return true; }
};

template <class T>
struct Division {
  T remainder;
  u32 quotient;  // its low bits
};

// Long division of finite numbers with x >= y > 0. Each step estimates a digit
// of the quotient to within less than 1, so the remainder that an fma leaves is
// smaller than y, and exact. It may be negative until the end.
template <class Target, class T>
static inline Division<T> longDivide(T x, T y) {
  using F = Format<T>;
  constexpr int digitBits = F::fractionBits - 4;
  const auto takeDigit = [&x, &y](T inverse) {
    const T digit = __builtin_elementwise_roundeven(x * inverse);
    x = __builtin_elementwise_fma(-digit, y, x);
    if constexpr (sizeof(T) == sizeof(i32))
      return u32(i32(digit));
    else
      return u32(static_cast<long long>(digit));
  };
  const auto finish = [&x, &y](u32 quotient) {
    return x < 0 ? Division<T>{x + y, quotient - 1} : Division<T>{x, quotient};
  };

  const bool oneDigit = F::bits(x) - F::bits(y) < digitBits * F::minNormal;
  // The reciprocal must be normal, and so must the remainder if it could be flushed to zero.
  const bool moderate = F::field(y) > (Target::mayFlush() ? F::fractionBits : 0) && F::field(y) < F::maxField - 2;
  if (oneDigit && moderate) return finish(takeDigit(Target::reciprocal(y)));

  int xExponent, yExponent;
  x = frexp(x, xExponent);
  y = frexp(y, yExponent);
  const T inverse = Target::reciprocal(y);
  int gap = xExponent - yExponent;
  u32 digit = 0;
#pragma nounroll
  for (; gap > digitBits; gap -= digitBits) {
    x *= F::power(digitBits);
    digit = takeDigit(inverse);
  }
  x *= F::power(gap);
  // Earlier digits lie above the bits that any caller reads.
  const u32 carried = gap < 32 ? digit << gap : 0;
  const Division<T> scaled = finish(carried + takeDigit(inverse));
  return {ldexp(scaled.remainder, yExponent), scaled.quotient};
}

// Divides magnitudes, and rounds the quotient toward zero.
template <class Target, class T>
static inline Division<T> divideMagnitudes(T x, T y) {
  x = __builtin_elementwise_abs(x);
  y = __builtin_elementwise_abs(y);
  if (x < y) return {x, 0};
  if (isFinite(x) && y > 0) return longDivide<Target>(x, y);
  return {T(__builtin_nanf("")), 0};
}

template <class Target = AnyTarget, class T>
static inline T fmod(T x, T y) {
  return __builtin_elementwise_copysign(divideMagnitudes<Target>(x, y).remainder, x);
}

template <class Target = AnyTarget, class T>
static inline T remquo(T x, T y, int& quotient) {
  using F = Format<T>;
  auto [below, low] = divideMagnitudes<Target>(x, y);
  // This is exact wherever the comparison is close.
  const T above = __builtin_elementwise_abs(y) - below;
  const bool roundsUp = below > above || (below == above && (low & 1));
  const int kept = (low + roundsUp) & 127;
  quotient = (F::bits(x) ^ F::bits(y)) & F::signBit ? -kept : kept;
  return F::value(F::bits(roundsUp ? -above : below) ^ (F::bits(x) & F::signBit));
}

}  // namespace warpcc
