#include "core/lanes.h"
#include "core/math/division.h"

WARPCC_DEFINE f16 __warpcc_fmod_f16(f16 x, f16 y) { return f16(__warpcc_fmod_f32(x, y)); }
WARPCC_DEFINE f32 __warpcc_fmod_f32(f32 x, f32 y) { return warpcc::fmod(x, y); }
WARPCC_DEFINE f64 __warpcc_fmod_f64(f64 x, f64 y) { return warpcc::fmod(x, y); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_BINARY, fmod)
