// The GPU's integer units are 32 bits wide, and have carry chains and funnel shifts that the back
// end does not find in 128-bit code.
#include "core/wide/primitives.h"

namespace wide {
namespace {

struct Words {
  u32 at[4];
};

WARPCC_INLINE Words ToWords(u128 x) { return {{u32(x), u32(x >> 32), u32(x >> 64), u32(x >> 96)}}; }

WARPCC_INLINE u128 FromWords(const u32* w) { return Join(u64(w[3]) << 32 | w[2], u64(w[1]) << 32 | w[0]); }

// Adds (a + b * 2^64) * factor to four words, and stores the carry in a fifth. Each pair of lines
// becomes one machine instruction.
WARPCC_INLINE void MultiplyAdd(u32* sum, u32 a, u32 b, u32 factor) {
  asm("mad.lo.cc.u32 %0, %5, %7, %0;\n\t"
      "madc.hi.cc.u32 %1, %5, %7, %1;\n\t"
      "madc.lo.cc.u32 %2, %6, %7, %2;\n\t"
      "madc.hi.cc.u32 %3, %6, %7, %3;\n\t"
      "addc.u32 %4, 0, 0;"
      : "+r"(sum[0]), "+r"(sum[1]), "+r"(sum[2]), "+r"(sum[3]), "=r"(sum[4])
      : "r"(a), "r"(b), "r"(factor));
}

// Both use only the count's low five bits.
WARPCC_INLINE u32 FunnelRight(u32 high, u32 low, u32 count) {
  u32 result;
  asm("shf.r.wrap.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(count));
  return result;
}

WARPCC_INLINE u32 FunnelLeft(u32 high, u32 low, u32 count) {
  u32 result;
  asm("shf.l.wrap.b32 %0, %1, %2, %3;" : "=r"(result) : "r"(low), "r"(high), "r"(count));
  return result;
}

}  // namespace

// Products that start at even words and at odd ones are summed apart, so that each lands on a pair
// of registers.
WARPCC_OVERRIDE u128 __warpcc_mul_wide_u128(u128 left, u128 right, u128* low) {
  const Words a = ToWords(left), b = ToWords(right);
  u32 even[9] = {}, odd[9] = {};
  for (int i = 0; i < 4; i += 2) {
    MultiplyAdd(even + i, a.at[0], a.at[2], b.at[i]);
    MultiplyAdd(odd + i + 1, a.at[1], a.at[3], b.at[i]);
    MultiplyAdd(odd + i + 1, a.at[0], a.at[2], b.at[i + 1]);
    MultiplyAdd(even + i + 2, a.at[1], a.at[3], b.at[i + 1]);
  }
  asm("add.cc.u32 %0, %0, %7;\n\t"
      "addc.cc.u32 %1, %1, %8;\n\t"
      "addc.cc.u32 %2, %2, %9;\n\t"
      "addc.cc.u32 %3, %3, %10;\n\t"
      "addc.cc.u32 %4, %4, %11;\n\t"
      "addc.cc.u32 %5, %5, %12;\n\t"
      "addc.u32 %6, %6, %13;"
      : "+r"(even[1]), "+r"(even[2]), "+r"(even[3]), "+r"(even[4]), "+r"(even[5]), "+r"(even[6]), "+r"(even[7])
      : "r"(odd[1]), "r"(odd[2]), "r"(odd[3]), "r"(odd[4]), "r"(odd[5]), "r"(odd[6]), "r"(odd[7]));
  *low = FromWords(even);
  return FromWords(even + 4);
}

WARPCC_OVERRIDE u128 __warpcc_shift_right_sticky_u128(u128 x, u32 count) {
  Words w = ToWords(x);
  u32 lost = 0;
  if (count & 64) {
    lost = w.at[0] | w.at[1];
    w = {{w.at[2], w.at[3], 0, 0}};
  }
  if (count & 32) {
    lost |= w.at[0];
    w = {{w.at[1], w.at[2], w.at[3], 0}};
  }
  lost |= FunnelRight(w.at[0], 0, count);
  const u32 kept[] = {FunnelRight(w.at[1], w.at[0], count) | (lost != 0), FunnelRight(w.at[2], w.at[1], count),
                      FunnelRight(w.at[3], w.at[2], count), FunnelRight(0, w.at[3], count)};
  return FromWords(kept);
}

WARPCC_OVERRIDE u128 __warpcc_shift_left_short_u128(u128 x, u32 count) {
  const Words w = ToWords(x);
  const u32 shifted[] = {FunnelLeft(w.at[0], 0, count), FunnelLeft(w.at[1], w.at[0], count),
                         FunnelLeft(w.at[2], w.at[1], count), FunnelLeft(w.at[3], w.at[2], count)};
  return FromWords(shifted);
}

}  // namespace wide
