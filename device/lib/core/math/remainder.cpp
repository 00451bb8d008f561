#include "core/lanes.h"

WARPCC_DEFINE f16 __warpcc_remainder_f16(f16 x, f16 y) {
  i32 unused;
  return __warpcc_remquo_f16(x, y, &unused);
}
WARPCC_DEFINE f32 __warpcc_remainder_f32(f32 x, f32 y) {
  i32 unused;
  return __warpcc_remquo_f32(x, y, &unused);
}
WARPCC_DEFINE f64 __warpcc_remainder_f64(f64 x, f64 y) {
  i32 unused;
  return __warpcc_remquo_f64(x, y, &unused);
}

WARPCC_FLOAT_VECTORS(WARPCC_LANES_BINARY, remainder)
