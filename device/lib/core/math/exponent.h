// The portable algorithms that read or change an exponent. An override can fall back on them.
// They have no branches, on which the lanes of a GPU would part ways.
#pragma once

#include "core/math/format.h"

namespace warpcc {

static inline int clamp(int n, int low, int high) {
  return __builtin_elementwise_min(__builtin_elementwise_max(n, low), high);
}

// Three normal factors span every result. The last takes as much of n as it can, so if an earlier
// product is rounded, the result is zero or infinite anyway: nothing is rounded twice.
template <class T>
static inline T ldexp(T x, int n) {
  using F = Format<T>;
  constexpr int lowest = 1 - F::bias, highest = F::bias;
  const int last = clamp(n, lowest, highest);
  const int rest = clamp(n, 3 * lowest, 3 * highest) - last;
  const int first = rest >> 1;
  return x * F::power(first) * F::power(rest - first) * F::power(last);
}

// A float holds every product that matters exactly.
static inline f16 ldexp(f16 x, int n) { return f16(f32(x) * Format<f32>::power(clamp(n, -64, 64))); }

// A number scaled, if it is subnormal, into the normal range.
template <class T>
struct Normalized {
  using F = Format<T>;
  static constexpr int lift = F::fractionBits + 1;

  explicit Normalized(T x) {
    const bool tiny = __builtin_elementwise_abs(x) < F::value(F::minNormal);
    value = tiny ? x * F::power(lift) : x;
    bias = tiny ? F::bias + lift : F::bias;
  }

  T value;
  int bias;  // what to take from its exponent field to get the exponent of x
};

template <class T>
static inline T frexpOfNormalized(T x, int bias, int& exponent) {
  using F = Format<T>;
  const bool ordinary = F::isNormal(x);
  exponent = ordinary ? F::field(x) - (bias - 1) : 0;
  return ordinary ? F::value((F::bits(x) & ~F::infinity) | F::bits(T(0.5))) : x;
}

template <class T>
static inline T frexp(T x, int& exponent) {
  const auto [normal, bias] = Normalized(x);
  return frexpOfNormalized(normal, bias, exponent);
}

// Meaningless unless x is finite and not zero.
template <class T>
static inline int exponentOf(T x) {
  using F = Format<T>;
  const auto [normal, bias] = Normalized(__builtin_elementwise_abs(x));
  return int(F::bits(normal) >> F::fractionBits) - bias;
}

template <class T>
static inline bool isFinite(T x) {
  return __builtin_elementwise_abs(x) < Format<T>::value(Format<T>::infinity);
}

template <class T>
static inline int ilogb(T x) {
  const int exponent = exponentOf(x);
  const int ofFinite = x == 0 ? -__INT_MAX__ - 1 : exponent;
  return isFinite(x) ? ofFinite : __INT_MAX__;
}

template <class T>
static inline T logb(T x) {
  const T exponent = T(exponentOf(x));
  const T ofFinite = x == 0 ? -Format<T>::value(Format<T>::infinity) : exponent;
  return isFinite(x) ? ofFinite : x * x;
}

}  // namespace warpcc
