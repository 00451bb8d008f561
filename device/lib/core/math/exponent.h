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

template <class T>
static inline bool isFinite(T x) {
  return __builtin_elementwise_abs(x) < Format<T>::value(Format<T>::infinity);
}

// What ilogb and logb share. It favours multiplies over comparisons and selections, which a GPU
// does at half the rate.
template <class T>
struct Exponent {
  using F = Format<T>;
  static constexpr int lift = F::fractionBits + 1, shift = F::fractionBits + 32 - F::width;

  static u32 highWord(T x) { return F::bits(x) >> (F::width - 32); }

  explicit Exponent(T x) : magnitude(__builtin_elementwise_abs(x)), lifted(magnitude * F::power(lift)) {
    ordinary = __builtin_islessgreater(lifted, magnitude);
    // Undone in the encoding, the lift takes a subnormal number's field below zero, and so above all
    // others when it is unsigned. Where the lift overflowed, the number's own field is the larger.
    const u32 lowered = highWord(lifted) - (lift << shift);
    value = (i32(__builtin_elementwise_max(lowered, highWord(magnitude))) >> shift) - F::bias;
  }

  T magnitude, lifted;
  bool ordinary;  // finite and not zero; value is meaningless otherwise
  int value;
};

template <class T>
static inline int ilogb(T x) {
  const Exponent exponent(x);
  // INT_MIN for zero, and otherwise INT_MAX.
  const int special = 0x80000000u - __builtin_elementwise_min(exponent.highWord(exponent.lifted), 1u);
  return exponent.ordinary ? exponent.value : special;
}

// Converts an integer of fewer than 22 bits by two additions.
static inline f32 smallToFloat(int n) {
  constexpr f32 anchor = 0x1.8p23f;  // its last bit is worth 1
  return Format<f32>::value(Format<f32>::bits(anchor) + n) - anchor;
}

template <class T>
static inline T logb(T x) {
  const Exponent exponent(x);
  const T special = (exponent.magnitude - 1) * Format<T>::value(Format<T>::infinity);
  return exponent.ordinary ? T(smallToFloat(exponent.value)) : special;
}

}  // namespace warpcc
