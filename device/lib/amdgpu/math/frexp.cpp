// llvm.frexp is v_frexp_mant and v_frexp_exp, which give the exponent 0 for an
// infinity or a NaN. Clang has no element-wise frexp, so vectors keep core's
// definitions, which call these.
#include "core/functions.h"

WARPCC_OVERRIDE f16 __warpcc_frexp_f16(f16 x, i32* n) { return __builtin_frexpf16(x, n); }
WARPCC_OVERRIDE f32 __warpcc_frexp_f32(f32 x, i32* n) { return __builtin_frexpf(x, n); }
WARPCC_OVERRIDE f64 __warpcc_frexp_f64(f64 x, i32* n) { return __builtin_frexp(x, n); }
