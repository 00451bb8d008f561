#include "core/wide/primitives.h"

namespace wide {

WARPCC_DEFINE u128 __warpcc_mul_wide_u128(u128 a, u128 b, u128* low) {
  u128 first = u128(u64(a)) * u64(b);
  u128 second = u128(High(a)) * u64(b) + High(first);
  u128 third = u128(u64(a)) * High(b) + u64(second);
  *low = Join(u64(third), u64(first));
  return u128(High(a)) * High(b) + High(second) + High(third);
}

WARPCC_DEFINE u128 __warpcc_shift_right_sticky_u128(u128 x, u32 count) {
  u128 kept = x >> count;
  return kept | (kept << count != x);
}

WARPCC_DEFINE u128 __warpcc_shift_left_short_u128(u128 x, u32 count) { return x << (count & 31); }

}  // namespace wide
