// The functions of <math.h> whose results are exactly defined, apart from sqrt and fma.
#include "core/wide/number.h"

namespace wide {
namespace {

constexpr int kIntMax = __INT_MAX__, kIntMin = -kIntMax - 1;

enum class Direction { kDown, kUp, kToZero, kHalfAway, kHalfEven };

WARPCC_SHARED Number ToIntegral(Number x, Direction direction) {
  if (!x.IsFinite() || x.exponent >= 127) return x;
  auto [whole, fraction] = Split(x);
  bool grow = direction == Direction::kHalfEven ? (fraction | (whole & 1)) > kTopBit
              : direction == Direction::kHalfAway
                  ? fraction >= kTopBit
                  : fraction != 0 && direction == (x.negative ? Direction::kDown : Direction::kUp);
  return FromUnsigned(whole + grow, x.negative);
}

// Out of range, gives what x86 does.
WARPCC_INLINE long long ToLongLong(Number integral) {
  if (integral.IsZero()) return 0;
  if (!integral.IsFinite() || integral.exponent >= 63) return -__LONG_LONG_MAX__ - 1;
  long long magnitude = Split(integral).whole;
  return integral.negative ? -magnitude : magnitude;
}

template <class F>
WARPCC_INLINE u128 Modf(u128 bits, u128* whole) {
  Number x = Load<F>(bits), integral = ToIntegral(x, Direction::kToZero);
  *whole = Store<F>(integral);
  return Store<F>(WithSign(x.IsInfinite() ? Zero() : x - integral, x.negative));
}

struct Remainder {
  Number value;
  int quotient;  // its low three bits, before any rounding up
};

WARPCC_SHARED Remainder TruncatedRemainder(Number x, Number y) {
  if (x.IsNaN() || y.IsNaN()) return {ChooseNaN(x, y), 0};
  if (x.IsInfinite() || y.IsZero()) return {Invalid(), 0};
  if (IsSmaller(x, y)) return {x, 0};
  Digits q = LongDivide(x.significand >> 1, y.significand >> 1, x.exponent - y.exponent);
  return {Normalize(x.negative, q.remainder, y.exponent + 1), int(q.value & 7)};
}

WARPCC_SHARED Remainder NearestRemainder(Number x, Number y) {
  Remainder r = TruncatedRemainder(x, y);
  Number twice = Scale(r.value, 1);
  if (r.value.IsFinite() && (r.quotient & 1 ? !IsSmaller(twice, y) : IsSmaller(y, twice)))
    r = {r.value - WithSign(y, x.negative), r.quotient + 1};
  return {r.value, x.negative != y.negative ? -r.quotient : r.quotient};
}

template <class F>
WARPCC_INLINE u128 Remquo(u128 x, u128 y, int* quotient) {
  Remainder r = NearestRemainder(Load<F>(x), Load<F>(y));
  *quotient = r.quotient;
  return Store<F>(r.value);
}

template <class F>
WARPCC_INLINE u128 Ldexp(u128 x, long long power) {
  constexpr int kBeyondAnyRange = 1 << 16;
  return Encode<F>(Scale(Decode<F>(x), power > kBeyondAnyRange    ? kBeyondAnyRange
                                       : power < -kBeyondAnyRange ? -kBeyondAnyRange
                                                                  : power));
}

template <class F>
WARPCC_INLINE u128 Frexp(u128 bits, int* power) {
  Number x = Decode<F>(bits);
  *power = x.IsFinite() ? x.exponent + 1 : 0;
  return Encode<F>(Scale(x, -*power));
}

WARPCC_INLINE int Ilogb(Number x) { return x.IsFinite() ? x.exponent : x.IsInfinite() ? kIntMax : kIntMin; }

WARPCC_INLINE Number Logb(Number x) {
  return x.IsFinite() ? FromSigned(x.exponent) : x.IsZero() ? Infinity(true) : x.IsInfinite() ? Infinity() : x;
}

// For numbers that are not NaN.
WARPCC_INLINE bool IsLess(Number a, Number b) {
  if (a.negative != b.negative) return a.negative && !(a.IsZero() && b.IsZero());
  return a.negative ? IsSmaller(b, a) : IsSmaller(a, b);
}

template <class F>
WARPCC_SHARED u128 NextAfter(u128 from, u128 to) {
  Number x = Decode<F>(from), y = Decode<F>(to);
  if (x.IsNaN() || y.IsNaN()) return Store<F>(ChooseNaN(x, y));
  if (!IsLess(x, y) && !IsLess(y, x)) return to;
  if (x.IsZero()) return F::FromRank(y.negative, 1);
  return F::FromRank(x.negative, IsLess(x, y) != x.negative ? F::Rank(from) + 1 : F::Rank(from) - 1);
}

WARPCC_INLINE bool IsSignaling(Number x) { return x.IsNaN() && !(x.significand & kQuietBit); }

template <class F, bool Largest>
WARPCC_SHARED u128 Extreme(u128 first, u128 second) {
  Number a = Decode<F>(first), b = Decode<F>(second);
  if (IsSignaling(a) || IsSignaling(b)) return Store<F>(ChooseNaN(a, b));
  if (a.IsNaN() || b.IsNaN()) return a.IsNaN() ? second : first;
  // Of two zeros glibc gives the first, except in x87's fmax.
  if (Largest && F::kPrecision == X87::kPrecision) return IsLess(b, a) ? first : second;
  return (Largest ? IsLess(a, b) : IsLess(b, a)) ? second : first;
}

WARPCC_SHARED Number Fdim(Number a, Number b) { return a.IsNaN() || b.IsNaN() || IsLess(b, a) ? a - b : Zero(); }

// Gives one of the ten bits of LLVM's is.fpclass, which run from the NaNs and then from -inf to +inf.
template <class F>
WARPCC_INLINE int Class(u128 x) {
  u128 rank = F::Rank(x);
  if (!F::IsValid(x)) return 1;
  if (rank > F::kInfiniteRank) return F::Significand(x) & kQuietBit ? 2 : 1;
  int size = (rank != 0) + (rank >= F::kLeadingBit) + (rank == F::kInfiniteRank);
  return F::IsNegative(x) ? 32 >> size : 64 << size;
}

}  // namespace

WARPCC_FOR_BOTH_FORMATS(u128, floor, (u128 x), Store<F>(ToIntegral(Load<F>(x), Direction::kDown)))
WARPCC_FOR_BOTH_FORMATS(u128, ceil, (u128 x), Store<F>(ToIntegral(Load<F>(x), Direction::kUp)))
WARPCC_FOR_BOTH_FORMATS(u128, trunc, (u128 x), Store<F>(ToIntegral(Load<F>(x), Direction::kToZero)))
WARPCC_FOR_BOTH_FORMATS(u128, round, (u128 x), Store<F>(ToIntegral(Load<F>(x), Direction::kHalfAway)))
WARPCC_FOR_BOTH_FORMATS(u128, rint, (u128 x), Store<F>(ToIntegral(Load<F>(x), Direction::kHalfEven)))
WARPCC_FOR_BOTH_FORMATS(long long, llround, (u128 x), ToLongLong(ToIntegral(Load<F>(x), Direction::kHalfAway)))
WARPCC_FOR_BOTH_FORMATS(long long, llrint, (u128 x), ToLongLong(ToIntegral(Load<F>(x), Direction::kHalfEven)))
WARPCC_FOR_BOTH_FORMATS(u128, modf, (u128 x, u128* whole), Modf<F>(x, whole))

WARPCC_FOR_BOTH_FORMATS(u128, fmod, (u128 x, u128 y), Store<F>(TruncatedRemainder(Load<F>(x), Load<F>(y)).value))
WARPCC_FOR_BOTH_FORMATS(u128, remainder, (u128 x, u128 y), Store<F>(NearestRemainder(Load<F>(x), Load<F>(y)).value))
WARPCC_FOR_BOTH_FORMATS(u128, remquo, (u128 x, u128 y, int* quotient), Remquo<F>(x, y, quotient))

WARPCC_FOR_BOTH_FORMATS(u128, ldexp, (u128 x, int power), Ldexp<F>(x, power))
WARPCC_FOR_BOTH_FORMATS(u128, scalbln, (u128 x, long power), Ldexp<F>(x, power))
WARPCC_FOR_BOTH_FORMATS(u128, frexp, (u128 x, int* power), Frexp<F>(x, power))
WARPCC_FOR_BOTH_FORMATS(int, ilogb, (u128 x), Ilogb(Decode<F>(x)))
WARPCC_FOR_BOTH_FORMATS(u128, logb, (u128 x), Store<F>(Logb(Load<F>(x))))

WARPCC_FOR_BOTH_FORMATS(u128, nextafter, (u128 from, u128 to), NextAfter<F>(from, to))
WARPCC_FOR_BOTH_FORMATS(u128, fmin, (u128 a, u128 b), Extreme<F, false>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, fmax, (u128 a, u128 b), Extreme<F, true>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, fdim, (u128 a, u128 b), Store<F>(Fdim(Load<F>(a), Load<F>(b))))
WARPCC_FOR_BOTH_FORMATS(u128, fabs, (u128 x), F::Magnitude(x))
WARPCC_FOR_BOTH_FORMATS(u128, copysign, (u128 x, u128 sign), F::WithSign(x, F::IsNegative(sign)))
WARPCC_FOR_BOTH_FORMATS(int, class, (u128 x), Class<F>(x))

}  // namespace wide
