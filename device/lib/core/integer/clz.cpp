#include "core/lanes.h"

WARPCC_DEFINE u8 __warpcc_clz_u8(u8 x) { return __builtin_clzg(x, 8); }
WARPCC_DEFINE u16 __warpcc_clz_u16(u16 x) { return __builtin_clzg(x, 16); }
WARPCC_DEFINE u32 __warpcc_clz_u32(u32 x) { return __builtin_clzg(x, 32); }
WARPCC_DEFINE u64 __warpcc_clz_u64(u64 x) { return __builtin_clzg(x, 64); }

WARPCC_INTEGER_VECTORS(WARPCC_LANES_UNARY, clz)
