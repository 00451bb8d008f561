// Exponentials, logarithms and powers.
#pragma once

#include "core/wide/constants.h"
#include "core/wide/long_number.h"
#include "core/wide/series.h"

namespace wide {

// For a magnitude of at most log(2) / 2.
WARPCC_INLINE Number SmallExpm1(Number x) { return x * Series(kInverseFactorials.at + 1, 1, 25, x); }

// The argument is long because each bit before its point costs the result one.
WARPCC_SHARED Number LongExp(LongNumber x) {
  constexpr int kBeyondAnyRange = 1 << 16;
  if (x.high != 0 && x.exponent >= 15) return PowerOfTwo(x.negative ? -kBeyondAnyRange : kBeyondAnyRange);
  int power = NearestInt(Head(x) * Head(kLog2E));
  return Scale(One() + SmallExpm1(Narrow(x + kLn2 * FromInt(-power))), power);
}

WARPCC_INLINE Number UnboundedExp(Number x) { return x.IsInfinite() && x.negative ? Zero() : x; }

WARPCC_INLINE Number Exp(Number x) { return x.kind > Kind::kFinite ? UnboundedExp(x) : LongExp(Widen(x)); }
WARPCC_INLINE Number Exp2(Number x) { return x.kind > Kind::kFinite ? UnboundedExp(x) : LongExp(kLn2 * x); }
WARPCC_INLINE Number Exp10(Number x) { return x.kind > Kind::kFinite ? UnboundedExp(x) : LongExp(kLn10 * x); }

WARPCC_SHARED Number Expm1(Number x) { return IsSmaller(x, PowerOfTwo(-2)) ? SmallExpm1(x) : Exp(x) - One(); }

// Gives atanh(s) - s, for a magnitude of at most 1/48.
WARPCC_INLINE Number AtanhTail(Number s) {
  Number square = s * s;
  return s * square * Series(kInverseOddNumbers.at + 1, 1, 12, square);
}

// Gives the logarithm of a positive finite number to some 136 bits, as pow needs it. With m in
// [3/4, 3/2) and c the nearest sixteenth, log(m) is log(c) + 2 atanh((m - c) / (m + c)).
WARPCC_SHARED LongNumber LongLog(Number x) {
  int power = x.exponent + int(x.significand >> 126 & 1);
  Number m = Scale(x, -power);
  int sixteenths = NearestInt(Scale(m, 4));
  Number c = Scale(FromInt(sixteenths), -4), above = m - c, below = m + c, s = above / below;
  Number s_error = Narrow(Widen(above) + ExactProduct(-s, below)) / below;
  LongNumber rest = Widen(Scale(s, 1)) + Widen(Scale(s_error + AtanhTail(s), 1));
  return kLn2 * FromInt(power) + kLogOfSixteenths[sixteenths - kFirstSixteenth] + rest;
}

WARPCC_SHARED Number Log(Number x) {
  if (x.IsNaN()) return x;
  if (x.IsZero()) return Infinity(true);
  if (x.negative) return Invalid();
  return x.IsInfinite() ? x : Narrow(LongLog(x));
}

WARPCC_INLINE Number Log2(Number x) { return Log(x) * Head(kLog2E); }
WARPCC_INLINE Number Log10(Number x) { return Log(x) * Head(kLog10E); }

WARPCC_SHARED Number Log1p(Number x) {
  if (!IsSmaller(x, PowerOfTwo(-5))) return Log(One() + x);
  Number s = x / (PowerOfTwo(1) + x);
  return Scale(s + AtanhTail(s), 1);
}

WARPCC_INLINE bool HasMagnitudeOne(Number x) { return x.IsFinite() && x.exponent == 0 && x.significand == kTopBit; }

WARPCC_INLINE Number Pow(Number x, Number y) {
  if (y.IsZero() || (HasMagnitudeOne(x) && !x.negative)) return One();
  if (x.IsNaN() || y.IsNaN()) return ChooseNaN(x, y);
  Parts power = y.IsFinite() && y.exponent <= 127 ? Split(y) : Parts{0, 0};
  if (x.negative && x.IsFinite() && power.fraction != 0) return Invalid();
  bool negative = x.negative && power.fraction == 0 && (power.whole & 1);
  if (HasMagnitudeOne(x)) return WithSign(One(), negative);
  if (!x.IsFinite() || !y.IsFinite()) return IsSmaller(x, One()) == y.negative ? Infinity(negative) : Zero(negative);
  return WithSign(LongExp(LongLog(Abs(x)) * y), negative);
}

WARPCC_INLINE Number Cbrt(Number x) {
  if (!x.IsFinite()) return x;
  constexpr Number kThird = {~u128(0) / 3 * 2, -2, Kind::kFinite, false};
  int power = x.exponent / 3;
  return WithSign(Scale(Exp(Log(Scale(Abs(x), -3 * power)) * kThird), power), x.negative);
}

WARPCC_INLINE Number Hypot(Number x, Number y) {
  return x.IsInfinite() || y.IsInfinite() ? Infinity() : Sqrt(x * x + y * y);
}

}  // namespace wide
