#include "core/functions.h"
#include "core/math/division.h"
#include "nvptx/features.h"

namespace {

struct NVPTX {
  // An estimate is one instruction, where a correctly rounded reciprocal is about ten.
  static f32 reciprocal(f32 x) { return __nvvm_rcp_approx_ftz_f(x); }
  static bool mayFlush() { return flushesSubnormals(); }
};

}  // namespace

WARPCC_OVERRIDE f32 __warpcc_fmod_f32(f32 x, f32 y) { return warpcc::fmod<NVPTX>(x, y); }
WARPCC_OVERRIDE f32 __warpcc_remquo_f32(f32 x, f32 y, i32* n) { return warpcc::remquo<NVPTX>(x, y, *n); }
