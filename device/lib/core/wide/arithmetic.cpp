// The operators, sqrt and fma. Sums and products of ordinary numbers are inlined, without a branch.
#include "core/wide/long_number.h"

namespace wide {
namespace {

// The rare paths pass no Number to another function, which would give every kernel a stack frame.
template <class F>
WARPCC_SHARED u128 AddAnything(u128 a, u128 b, bool subtract) {
  Number addend = Decode<F>(b);
  return Encode<F>(AnySum(Decode<F>(a), subtract && !addend.IsNaN() ? -addend : addend));
}

template <class F, bool Subtract>
WARPCC_INLINE u128 Add(u128 a, u128 b) {
  u128 addend = Subtract ? b ^ F::kSign : b;
  bool swap = F::Magnitude(a) < F::Magnitude(addend);
  u128 large = swap ? addend : a, small = swap ? a : addend;
  int field = F::Field(large);

  u128 y = ShiftRightSticky(F::Significand(small) >> 1, field - F::Field(small));
  u128 sum = (F::Significand(large) >> 1) + (F::IsNegative(large ^ small) ? -y : y);
  u32 top = u32(sum >> 96);

  // Within these fields the sum is normal, and a subnormal or zero addend is too small to count.
  constexpr int kLowest = 128, kHighest = F::kMaxField - 2;
  bool ordinary = (u32(field - kLowest) <= kHighest - kLowest) & (top != 0) & F::IsValid(a) & F::IsValid(b);
  if (__builtin_expect(!ordinary, false)) return AddAnything<F>(a, b, Subtract);
  int shift = __builtin_clz(top);
  return F::Pack(F::IsNegative(large), field + 1 - shift, F::Round(__warpcc_shift_left_short_u128(sum, shift)));
}

template <class F>
WARPCC_SHARED u128 MulAnything(u128 a, u128 b) {
  return Encode<F>(AnyProduct(Decode<F>(a), Decode<F>(b)));
}

template <class F>
WARPCC_INLINE u128 Mul(u128 a, u128 b) {
  int field = F::Field(a) + F::Field(b) - F::kBias;
  bool ordinary = F::IsNormal(a) & F::IsNormal(b) & (u32(field - 1) < F::kMaxField - 2);
  if (__builtin_expect(!ordinary, false)) return MulAnything<F>(a, b);
  Number product = FiniteProduct<F::kPrecision>({F::Significand(a), field, Kind::kFinite, false},
                                                {F::Significand(b), 0, Kind::kFinite, false});
  return F::Pack(F::IsNegative(a ^ b), product.exponent, F::Round(product.significand));
}

template <class F>
WARPCC_SHARED u128 DivAnything(u128 a, u128 b) {
  return Encode<F>(Quotient<F::kPrecision>(Decode<F>(a), Decode<F>(b)));
}

template <class F>
WARPCC_SHARED u128 Div(u128 a, u128 b) {
  if (__builtin_expect(!F::IsNormal(a) || !F::IsNormal(b), false)) return DivAnything<F>(a, b);
  return Encode<F>(Quotient<F::kPrecision>(Decode<F>(a), Decode<F>(b)));
}

template <class F>
WARPCC_SHARED u128 SquareRoot(u128 x) {
  return Encode<F>(Root<F::kPrecision>(Decode<F>(x)));
}

template <class F>
WARPCC_SHARED u128 Fma(u128 x, u128 y, u128 z) {
  Number a = Decode<F>(x), b = Decode<F>(y), c = Decode<F>(z);
  if (__builtin_expect(!a.IsFinite() || !b.IsFinite(), false)) return AddAnything<F>(MulAnything<F>(x, y), z, false);
  if (__builtin_expect(c.IsInfinite() || c.IsNaN(), false)) return AddAnything<F>(z, z, false);
  return Encode<F>(Narrow(Sum(ExactProduct(a, b), Widen(c))));
}

// The values are the bits of LLVM's predicates.
enum Relation { kEqual = 1, kGreater = 2, kLess = 4, kUnordered = 8 };

template <class F>
WARPCC_INLINE int Compare(u128 a, u128 b) {
  u128 x = F::Rank(a), y = F::Rank(b);
  if ((x > F::kInfiniteRank) | (y > F::kInfiniteRank) | !F::IsValid(a) | !F::IsValid(b)) return kUnordered;
  i128 left = F::IsNegative(a) ? -x : x, right = F::IsNegative(b) ? -y : y;
  return left == right ? kEqual : left < right ? kLess : kGreater;
}

// Squares and multiplies in the order of the host's __builtin_powi.
template <class F>
WARPCC_SHARED u128 IntegerPower(u128 x, int power) {
  const u128 one = Encode<F>(One());
  u128 result = one;
  for (u32 rest = power < 0 ? -u32(power) : power; rest != 0; rest >>= 1, x = MulAnything<F>(x, x))
    if (rest & 1) result = MulAnything<F>(result, x);
  return power < 0 ? Div<F>(one, result) : result;
}

}  // namespace

WARPCC_FOR_BOTH_FORMATS(u128, add, (u128 a, u128 b), Add<F, false>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, sub, (u128 a, u128 b), Add<F, true>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, mul, (u128 a, u128 b), Mul<F>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, div, (u128 a, u128 b), Div<F>(a, b))
WARPCC_FOR_BOTH_FORMATS(u128, neg, (u128 x), F::WithSign(x, !F::IsNegative(x)))
WARPCC_FOR_BOTH_FORMATS(u128, sqrt, (u128 x), SquareRoot<F>(x))
WARPCC_FOR_BOTH_FORMATS(u128, fma, (u128 x, u128 y, u128 z), Fma<F>(x, y, z))
WARPCC_FOR_BOTH_FORMATS(u128, powi, (u128 x, int power), IntegerPower<F>(x, power))
WARPCC_FOR_BOTH_FORMATS(int, compare, (u128 a, u128 b), Compare<F>(a, b))

}  // namespace wide
