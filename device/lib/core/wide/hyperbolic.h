// The hyperbolic functions, in forms that never subtract nearly equal numbers. No step can overflow,
// since a Number's exponent is an int.
#pragma once

#include "core/wide/exponential.h"

namespace wide {

WARPCC_INLINE Number Sinh(Number x) {
  if (!x.IsFinite()) return x;
  Number m = Expm1(Abs(x));
  return WithSign(Scale(m + m / (m + One()), -1), x.negative);
}

WARPCC_INLINE Number Cosh(Number x) {
  if (x.IsNaN()) return x;
  Number e = Exp(Abs(x));
  return Scale(e + One() / e, -1);
}

WARPCC_INLINE Number Tanh(Number x) {
  Number m = Expm1(Scale(Abs(x), 1));
  return WithSign(m.IsInfinite() ? One() : m / (m + PowerOfTwo(1)), x.negative);
}

WARPCC_INLINE Number Asinh(Number x) {
  if (!x.IsFinite()) return x;
  Number square = x * x;
  return WithSign(Log1p(Abs(x) + square / (One() + Sqrt(One() + square))), x.negative);
}

WARPCC_INLINE Number Acosh(Number x) {
  Number t = x - One();
  return t.negative && !t.IsNaN() ? Invalid() : Log1p(t + Sqrt(t * (t + PowerOfTwo(1))));
}

WARPCC_INLINE Number Atanh(Number x) {
  return WithSign(Scale(Log1p(Scale(Abs(x), 1) / (One() - Abs(x))), -1), x.negative);
}

}  // namespace wide
