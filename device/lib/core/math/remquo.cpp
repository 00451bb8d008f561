#include "core/lanes.h"
#include "core/math/division.h"

WARPCC_DEFINE f16 __warpcc_remquo_f16(f16 x, f16 y, i32* n) { return f16(__warpcc_remquo_f32(x, y, n)); }
WARPCC_DEFINE f32 __warpcc_remquo_f32(f32 x, f32 y, i32* n) { return warpcc::remquo(x, y, *n); }
WARPCC_DEFINE f64 __warpcc_remquo_f64(f64 x, f64 y, i32* n) { return warpcc::remquo(x, y, *n); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_BINARY_OUT, remquo)
