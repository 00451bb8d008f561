// The portable algorithms for exact remainders. An override can fall back on
// them, or give them a faster reciprocal.
#pragma once

#include "core/math/exponent.h"

namespace warpcc {

// A reciprocal may be wrong by 2.5 ULP, as OpenCL's division may. It is given
// only normal numbers whose reciprocals are normal.
struct Divide {
  template <class T>
  T operator()(T x) const {
    return 1 / x;
  }
};

template <class T>
struct Division {
  T remainder;
  u32 quotient;  // its low bits
};

// Long division of finite numbers with x >= y > 0. Each step estimates a digit
// of the quotient to within less than 1, so the remainder that an fma leaves is
// smaller than y, and exact. It may be negative until the end.
template <class T, class Reciprocal>
static inline Division<T> longDivide(T x, T y, Reciprocal reciprocal) {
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
  // Neither the reciprocal nor the remainder may be subnormal, in case such numbers are flushed.
  const bool moderate = F::field(y) > F::fractionBits && F::field(y) < F::maxField - 2;
  if (oneDigit && moderate) return finish(takeDigit(reciprocal(y)));

  int xExponent, yExponent;
  x = frexp(x, xExponent);
  y = frexp(y, yExponent);
  const T inverse = reciprocal(y);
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
template <class T, class Reciprocal>
static inline Division<T> divideMagnitudes(T x, T y, Reciprocal reciprocal) {
  x = __builtin_elementwise_abs(x);
  y = __builtin_elementwise_abs(y);
  if (x < y) return {x, 0};
  if (isFinite(x) && y > 0) return longDivide(x, y, reciprocal);
  return {T(__builtin_nanf("")), 0};
}

template <class T, class Reciprocal = Divide>
static inline T fmod(T x, T y, Reciprocal reciprocal = {}) {
  return __builtin_elementwise_copysign(divideMagnitudes(x, y, reciprocal).remainder, x);
}

template <class T, class Reciprocal = Divide>
static inline T remquo(T x, T y, int& quotient, Reciprocal reciprocal = {}) {
  using F = Format<T>;
  auto [below, low] = divideMagnitudes(x, y, reciprocal);
  // This is exact wherever the comparison is close.
  const T above = __builtin_elementwise_abs(y) - below;
  const bool roundsUp = below > above || (below == above && (low & 1));
  const int kept = (low + roundsUp) & 127;
  quotient = (F::bits(x) ^ F::bits(y)) & F::signBit ? -kept : kept;
  return F::value(F::bits(roundsUp ? -above : below) ^ (F::bits(x) & F::signBit));
}

}  // namespace warpcc
