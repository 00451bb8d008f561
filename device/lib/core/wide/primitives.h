// The integer operations that the wide types are built from, and that a target may replace.
#pragma once

#include "core/linkage.h"

#define WARPCC_INLINE inline __attribute__((always_inline))
// For long or rare paths, which would cost compile time and registers at each use.
#define WARPCC_SHARED inline __attribute__((noinline))

namespace wide {

using u32 = unsigned;
using u64 = unsigned long long;
using u128 = unsigned __int128;
using i128 = __int128;

// Returns the high half of the product and stores the low half.
WARPCC_DECLARE u128 __warpcc_mul_wide_u128(u128 a, u128 b, u128* low);
// For a count below 128. Sets the lowest bit if any that is shifted out was set.
WARPCC_DECLARE u128 __warpcc_shift_right_sticky_u128(u128 x, u32 count);
// For a count below 32.
WARPCC_DECLARE u128 __warpcc_shift_left_short_u128(u128 x, u32 count);

constexpr u128 kTopBit = u128(1) << 127;

constexpr u128 Join(u64 high, u64 low) { return u128(high) << 64 | low; }

WARPCC_INLINE u64 High(u128 x) { return u64(x >> 64); }

// For a value that is not zero.
WARPCC_INLINE int LeadingZeros(u128 x) { return High(x) ? __builtin_clzll(High(x)) : 64 + __builtin_clzll(u64(x)); }

WARPCC_INLINE u128 ShiftRightSticky(u128 x, int count) {
  return __warpcc_shift_right_sticky_u128(x, count < 127 ? count : 127);
}

WARPCC_INLINE u128 MulHigh(u128 a, u128 b) {
  u128 low;
  return __warpcc_mul_wide_u128(a, b, &low);
}

}  // namespace wide
