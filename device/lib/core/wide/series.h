// Power series, summed in fixed point.
#pragma once

#include "core/wide/number.h"

namespace wide {

// Each has 127 bits after the point.
struct Coefficients {
  u128 at[32];
};

constexpr Coefficients InverseFactorials() {
  Coefficients c = {{kTopBit}};
  for (int k = 1; k < 32; ++k) c.at[k] = c.at[k - 1] / k;
  return c;
}

constexpr Coefficients InverseOddNumbers() {
  Coefficients c = {};
  for (int k = 0; k < 32; ++k) c.at[k] = kTopBit / (2 * k + 1);
  return c;
}

constexpr Coefficients kInverseFactorials = InverseFactorials(), kInverseOddNumbers = InverseOddNumbers();

// Sums first[i * stride] * x^i. The terms must shrink, x must be in (-1, 1), and the sum below 2.
WARPCC_SHARED Number Series(const u128* first, int stride, int terms, Number x) {
  u128 factor = Split(x).fraction, sum = first[(terms - 1) * stride];
#pragma clang loop unroll(disable)
  for (int i = terms - 2; i >= 0; --i) {
    u128 rest = MulHigh(sum, factor);
    sum = first[i * stride] + (x.negative ? -rest : rest);
  }
  return Normalize(false, sum, 0);
}

// For a magnitude below 2^31.
WARPCC_INLINE int NearestInt(Number x) {
  int magnitude = (Split(Scale(x, 1)).whole + 1) >> 1;
  return x.negative ? -magnitude : magnitude;
}

WARPCC_SHARED Number FromInt(int x) { return FromSigned(x); }

}  // namespace wide
