// The functions of <math.h> that round an approximation. It is good to about 120 bits and is the
// same for both formats. They share one unit so that their common parts are compiled once.
#include "core/wide/exponential.h"
#include "core/wide/hyperbolic.h"
#include "core/wide/trigonometric.h"

namespace wide {
namespace {

template <class F, auto Function, class... Bits>
WARPCC_SHARED u128 Apply(Bits... arguments) {
  return Store<F>(Function(Load<F>(arguments)...));
}

}  // namespace

WARPCC_FOR_BOTH_FORMATS(u128, exp, (u128 x), Apply<F, Exp>(x))
WARPCC_FOR_BOTH_FORMATS(u128, exp2, (u128 x), Apply<F, Exp2>(x))
WARPCC_FOR_BOTH_FORMATS(u128, exp10, (u128 x), Apply<F, Exp10>(x))
WARPCC_FOR_BOTH_FORMATS(u128, expm1, (u128 x), Apply<F, Expm1>(x))
WARPCC_FOR_BOTH_FORMATS(u128, log, (u128 x), Apply<F, Log>(x))
WARPCC_FOR_BOTH_FORMATS(u128, log2, (u128 x), Apply<F, Log2>(x))
WARPCC_FOR_BOTH_FORMATS(u128, log10, (u128 x), Apply<F, Log10>(x))
WARPCC_FOR_BOTH_FORMATS(u128, log1p, (u128 x), Apply<F, Log1p>(x))
WARPCC_FOR_BOTH_FORMATS(u128, cbrt, (u128 x), Apply<F, Cbrt>(x))
WARPCC_FOR_BOTH_FORMATS(u128, sin, (u128 x), Apply<F, Sin>(x))
WARPCC_FOR_BOTH_FORMATS(u128, cos, (u128 x), Apply<F, Cos>(x))
WARPCC_FOR_BOTH_FORMATS(u128, tan, (u128 x), Apply<F, Tan>(x))
WARPCC_FOR_BOTH_FORMATS(u128, asin, (u128 x), Apply<F, Asin>(x))
WARPCC_FOR_BOTH_FORMATS(u128, acos, (u128 x), Apply<F, Acos>(x))
WARPCC_FOR_BOTH_FORMATS(u128, atan, (u128 x), Apply<F, Atan>(x))
WARPCC_FOR_BOTH_FORMATS(u128, sinh, (u128 x), Apply<F, Sinh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, cosh, (u128 x), Apply<F, Cosh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, tanh, (u128 x), Apply<F, Tanh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, asinh, (u128 x), Apply<F, Asinh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, acosh, (u128 x), Apply<F, Acosh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, atanh, (u128 x), Apply<F, Atanh>(x))
WARPCC_FOR_BOTH_FORMATS(u128, pow, (u128 a, u128 b), Apply<F, Pow>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, hypot, (u128 a, u128 b), Apply<F, Hypot>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, atan2, (u128 a, u128 b), Apply<F, Atan2>(a, b))

}  // namespace wide
