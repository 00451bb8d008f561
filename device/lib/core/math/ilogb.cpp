#include "core/lanes.h"
#include "core/math/exponent.h"

WARPCC_DEFINE i32 __warpcc_ilogb_f16(f16 x) { return __warpcc_ilogb_f32(x); }
WARPCC_DEFINE i32 __warpcc_ilogb_f32(f32 x) { return warpcc::ilogb(x); }
WARPCC_DEFINE i32 __warpcc_ilogb_f64(f64 x) { return warpcc::ilogb(x); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_TO_INT, ilogb)
