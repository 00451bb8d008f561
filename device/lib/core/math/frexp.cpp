#include "core/lanes.h"
#include "core/math/exponent.h"

WARPCC_DEFINE f16 __warpcc_frexp_f16(f16 x, i32* n) { return f16(__warpcc_frexp_f32(x, n)); }
WARPCC_DEFINE f32 __warpcc_frexp_f32(f32 x, i32* n) { return warpcc::frexp(x, *n); }
WARPCC_DEFINE f64 __warpcc_frexp_f64(f64 x, i32* n) { return warpcc::frexp(x, *n); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_UNARY_OUT, frexp)
