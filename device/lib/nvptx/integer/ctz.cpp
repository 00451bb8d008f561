// LLVM counts the same way, but first tests for zero, which needs no special
// case. Only assembly keeps it from recognising the idiom.
#include "core/functions.h"

WARPCC_OVERRIDE u32 __warpcc_ctz_u32(u32 x) {
  u32 count;
  __asm__("popc.b32 %0, %1;" : "=r"(count) : "r"(~x & (x - 1)));
  return count;
}
