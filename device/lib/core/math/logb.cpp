#include "core/lanes.h"
#include "core/math/exponent.h"

WARPCC_DEFINE f16 __warpcc_logb_f16(f16 x) { return f16(__warpcc_logb_f32(x)); }
WARPCC_DEFINE f32 __warpcc_logb_f32(f32 x) { return warpcc::logb(x); }
WARPCC_DEFINE f64 __warpcc_logb_f64(f64 x) { return warpcc::logb(x); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_UNARY, logb)
