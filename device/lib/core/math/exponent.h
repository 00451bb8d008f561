// The portable algorithms that read or change an exponent. An override can
// fall back on them.
#pragma once

#include "core/math/format.h"

namespace warpcc {

template <class T>
static inline T ldexp(T x, int n) {
  using F = Format<T>;
  constexpr int up = F::bias, lowest = 1 - F::bias;
  if (__builtin_expect(n < lowest || n > up, 0)) {
    // A step down stops short, so that if it rounds, the result is zero anyway:
    // no result is rounded twice.
    constexpr int down = lowest + F::fractionBits + 1;
    const int step = n > 0 ? up : down;
    x *= F::power(step);
    n -= step;
    if (n < lowest || n > up) {
      x *= F::power(step);
      n -= step;
    }
    n = __builtin_elementwise_min(__builtin_elementwise_max(n, lowest), up);
  }
  return x * F::power(n);
}

// A float holds every product that matters exactly.
static inline f16 ldexp(f16 x, int n) {
  n = __builtin_elementwise_min(__builtin_elementwise_max(n, -64), 64);
  return f16(f32(x) * Format<f32>::power(n));
}

template <class T>
static inline T frexp(T x, int& exponent) {
  using F = Format<T>;
  constexpr int lift = F::fractionBits + 1;
  const bool tiny = __builtin_elementwise_abs(x) < F::value(F::minNormal);
  const T normal = tiny ? x * F::power(lift) : x;
  const bool ordinary = F::isNormal(normal);
  exponent = ordinary ? F::field(normal) - (F::bias - 1 + (tiny ? lift : 0)) : 0;
  return ordinary ? F::value((F::bits(normal) & ~F::infinity) | F::bits(T(0.5))) : normal;
}

// The exponent of a finite number that is not zero.
template <class T>
static inline int finiteExponent(T x) {
  using F = Format<T>;
  constexpr int ofTopBit = F::width - F::bias - F::fractionBits;
  const auto magnitude = F::magnitude(x);
  return magnitude < F::minNormal ? ofTopBit - __builtin_clzg(magnitude, F::width)
                                  : int(magnitude >> F::fractionBits) - F::bias;
}

template <class T>
static inline int ilogb(T x) {
  using F = Format<T>;
  if (__builtin_expect(F::isNormal(x), 1)) return F::field(x) - F::bias;
  if (F::magnitude(x) == 0) return -__INT_MAX__ - 1;
  return F::magnitude(x) >= F::infinity ? __INT_MAX__ : finiteExponent(x);
}

template <class T>
static inline T logb(T x) {
  using F = Format<T>;
  if (__builtin_expect(F::isNormal(x), 1)) return T(F::field(x) - F::bias);
  if (F::magnitude(x) == 0) return -F::value(F::infinity);
  return F::magnitude(x) >= F::infinity ? x * x : T(finiteExponent(x));
}

}  // namespace warpcc
