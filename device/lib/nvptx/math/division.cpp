// Long division needs only an estimate of the reciprocal. That is one
// instruction here, where a correctly rounded one is about ten.
#include "core/math/division.h"
#include "core/functions.h"

static f32 estimateReciprocal(f32 x) { return __nvvm_rcp_approx_ftz_f(x); }

WARPCC_OVERRIDE f32 __warpcc_fmod_f32(f32 x, f32 y) { return warpcc::fmod(x, y, estimateReciprocal); }
WARPCC_OVERRIDE f32 __warpcc_remquo_f32(f32 x, f32 y, i32* n) { return warpcc::remquo(x, y, *n, estimateReciprocal); }
