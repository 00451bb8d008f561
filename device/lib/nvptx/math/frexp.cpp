// Where subnormal numbers count as zero, there is nothing to normalise.
#include "core/functions.h"
#include "core/math/exponent.h"
#include "nvptx/features.h"

WARPCC_OVERRIDE f32 __warpcc_frexp_f32(f32 x, i32* n) {
  if (!flushesSubnormals()) return warpcc::frexp(x, *n);
  return warpcc::frexpOfNormalized(__builtin_elementwise_canonicalize(x), warpcc::Format<f32>::bias, *n);
}
