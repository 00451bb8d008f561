#include "core/lanes.h"

WARPCC_DEFINE u8 __warpcc_ctz_u8(u8 x) { return __builtin_ctzg(x, 8); }
WARPCC_DEFINE u16 __warpcc_ctz_u16(u16 x) { return __builtin_ctzg(x, 16); }
WARPCC_DEFINE u32 __warpcc_ctz_u32(u32 x) { return __builtin_ctzg(x, 32); }
WARPCC_DEFINE u64 __warpcc_ctz_u64(u64 x) { return __builtin_ctzg(x, 64); }

WARPCC_INTEGER_VECTORS(WARPCC_LANES_UNARY, ctz)
