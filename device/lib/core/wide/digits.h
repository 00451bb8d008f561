// Division and square root of 128-bit integers, some 40 bits at a time. A double estimates each
// digit, always from below, and the exact remainder makes up for what it missed.
#pragma once

#include "core/wide/primitives.h"

namespace wide {

// Outweighs the rounding errors of an estimate.
constexpr double kJustBelowOne = 1 - 0x1p-50;

struct Digits {
  u128 value, remainder;
};

// Divides dividend * 2^bits by a divisor in [2^126, 2^127). A quotient keeps its low 128 bits.
WARPCC_INLINE Digits LongDivide(u128 dividend, u128 divisor, int bits) {
  constexpr int kDigitBits = 42;
  u64 reciprocal = u64(0x1p127 * kJustBelowOne / double(u64(divisor >> 63)));
  Digits q = {0, dividend};
  do {
    int step = bits < kDigitBits ? bits : kDigitBits;
    u64 digit = High(u128(High(q.remainder)) * reciprocal) >> (62 - step);
    q = {(q.value << step) + digit, (q.remainder << step) - digit * divisor};
    bits -= step;
  } while (bits > 0);
  if (q.remainder >= divisor) q = {q.value + 1, q.remainder - divisor};
  return q;
}

constexpr int kRootDigitBits = 34;

// Takes the root of x / 2^126, which is in [1, 4), to 56 + 34 * Steps bits after the point.
template <int Steps>
WARPCC_INLINE Digits LongRoot(u128 x) {
  double estimate = __builtin_sqrt(double(High(x)));
  u64 reciprocal = u64(0x1p95 * kJustBelowOne / estimate);
  u128 root = u64(estimate * (0x1p25 * kJustBelowOne));
  u128 remainder = (x >> 14) - root * root;
  for (int step = 0, point = 56; step < Steps; ++step) {
    // The remainder is below 2^(point + 11).
    u64 digit = High(u128(u64(remainder >> (point - 52))) * reciprocal) >> (53 - kRootDigitBits);
    root = (root << kRootDigitBits) + digit;
    point += kRootDigitBits;
    remainder = (x << (2 * point - 126)) - root * root;
  }
  if (remainder > 2 * root) return {root + 1, remainder - 2 * root - 1};
  return {root, remainder};
}

}  // namespace wide
