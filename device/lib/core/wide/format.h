// The storage formats, and the one unpacked form in which the library computes for all of them.
#pragma once

#include "core/wide/primitives.h"

namespace wide {

template <int Precision, int ExponentBits, bool StoresLeadingBit>
struct Format {
  static constexpr int kPrecision = Precision;
  static constexpr int kSpareBits = 128 - Precision;
  static constexpr int kFieldShift = StoresLeadingBit ? Precision : Precision - 1;
  static constexpr int kSignShift = kFieldShift + ExponentBits;
  static constexpr int kMaxField = (1 << ExponentBits) - 1;
  static constexpr int kBias = kMaxField / 2;
  static constexpr u128 kSign = u128(1) << kSignShift;
  static constexpr u128 kLeadingBit = u128(1) << (Precision - 1);
  static constexpr u128 kInfiniteRank = kMaxField * kLeadingBit;

  static WARPCC_INLINE bool IsNegative(u128 x) { return x & kSign; }
  static WARPCC_INLINE int Field(u128 x) { return int(x >> kFieldShift) & kMaxField; }
  // x87's padding holds anything.
  static WARPCC_INLINE u128 Magnitude(u128 x) { return x & (kSign - 1); }
  static WARPCC_INLINE u128 WithSign(u128 x, bool negative) { return Magnitude(x) | u128(negative) << kSignShift; }
  // That of a normal number, with its leading bit at the top.
  static WARPCC_INLINE u128 Significand(u128 x) { return x << kSpareBits | kTopBit; }
  // x87 has encodings that lack their leading bit, and takes them for invalid operands.
  static WARPCC_INLINE bool IsValid(u128 x) { return !StoresLeadingBit || (x & kLeadingBit) || Field(x) == 0; }
  static WARPCC_INLINE bool IsNormal(u128 x) { return u32(Field(x) - 1) < kMaxField - 1 && IsValid(x); }

  // A magnitude's rank is the number of smaller ones.
  static WARPCC_INLINE u128 Rank(u128 x) {
    if (!StoresLeadingBit) return Magnitude(x);
    return u32(Field(x) ? Field(x) - 1 : 0) * kLeadingBit + (x & (2 * kLeadingBit - 1));
  }

  static WARPCC_INLINE u128 FromRank(bool negative, u128 rank) {
    if (StoresLeadingBit) {
      u32 field = u32(rank >> (Precision - 1));
      rank = u128(field) << kFieldShift | (field ? kLeadingBit : 0) | (rank & (kLeadingBit - 1));
    }
    return rank | u128(negative) << kSignShift;
  }

  // A significand that has outgrown its bits carries into the field, as it should.
  static WARPCC_INLINE u128 Pack(bool negative, int field, u128 significand) {
    return FromRank(negative, u32(field - 1) * kLeadingBit + significand);
  }

  // Drops the spare bits: to nearest, with ties to even.
  static WARPCC_INLINE u128 Round(u128 significand) {
    constexpr u128 half = u128(1) << (kSpareBits - 1);
    u128 kept = significand >> kSpareBits;
    return kept + (((significand & (2 * half - 1)) | (kept & 1)) > half);
  }
};

using Binary64 = Format<53, 11, false>;
using X87 = Format<64, 15, true>;
using Binary128 = Format<113, 15, false>;

enum class Kind : u32 { kZero, kFinite, kInfinite, kNaN };

// A finite number is its significand, whose top bit is set, times 2^(exponent - 127). The lowest
// bit also stands for all that were lost, so a result can still be rounded correctly.
struct Number {
  u128 significand;
  int exponent;
  Kind kind;
  bool negative;

  WARPCC_INLINE bool IsZero() const { return kind == Kind::kZero; }
  WARPCC_INLINE bool IsFinite() const { return kind == Kind::kFinite; }
  WARPCC_INLINE bool IsInfinite() const { return kind == Kind::kInfinite; }
  WARPCC_INLINE bool IsNaN() const { return kind == Kind::kNaN; }
};

constexpr u128 kQuietBit = kTopBit >> 1;

constexpr Number Zero(bool negative = false) { return {0, 0, Kind::kZero, negative}; }
constexpr Number Infinity(bool negative = false) { return {kTopBit, 0, Kind::kInfinite, negative}; }
// What an invalid operation gives on x86.
constexpr Number Invalid() { return {kTopBit | kQuietBit, 0, Kind::kNaN, true}; }
constexpr Number PowerOfTwo(int exponent) { return {kTopBit, exponent, Kind::kFinite, false}; }
constexpr Number One() { return PowerOfTwo(0); }

constexpr Number WithSign(Number x, bool negative) { return {x.significand, x.exponent, x.kind, negative}; }
constexpr Number Abs(Number x) { return WithSign(x, false); }
constexpr Number operator-(Number x) { return WithSign(x, !x.negative); }
constexpr Number Scale(Number x, int power) { return {x.significand, x.exponent + power, x.kind, x.negative}; }

// Gives bits times 2^(exponent - 127).
WARPCC_INLINE Number Normalize(bool negative, u128 bits, int exponent) {
  if (bits == 0) return Zero(negative);
  int shift = LeadingZeros(bits);
  return {bits << shift, exponent - shift, Kind::kFinite, negative};
}

WARPCC_INLINE Number FromUnsigned(u128 x, bool negative = false) { return Normalize(negative, x, 127); }
WARPCC_INLINE Number FromSigned(i128 x) { return FromUnsigned(x < 0 ? -u128(x) : u128(x), x < 0); }

template <class F>
WARPCC_INLINE Number Decode(u128 x) {
  bool negative = F::IsNegative(x);
  if (__builtin_expect(F::IsNormal(x), true))
    return {F::Significand(x), F::Field(x) - F::kBias, Kind::kFinite, negative};
  if (F::Field(x) == 0) return Normalize(negative, x << F::kSpareBits, 1 - F::kBias);
  if (!F::IsValid(x)) return Invalid();
  return {F::Significand(x), 0, F::Significand(x) == kTopBit ? Kind::kInfinite : Kind::kNaN, negative};
}

enum class Rounding { kToNearest, kToOdd };

template <class F, Rounding R = Rounding::kToNearest>
WARPCC_INLINE u128 Encode(Number x) {
  int field = x.exponent + F::kBias;
  if (__builtin_expect(!x.IsFinite() || u32(field - 1) >= F::kMaxField - 1, false)) {
    if (x.IsZero()) return F::FromRank(x.negative, 0);
    if (x.IsNaN()) return F::Pack(x.negative, F::kMaxField, (x.significand | kQuietBit) >> F::kSpareBits);
    if (x.IsInfinite() || field > 0) return F::FromRank(x.negative, F::kInfiniteRank);
    x.significand = ShiftRightSticky(x.significand, 1 - field);
    field = 1;
  }
  if (R == Rounding::kToNearest) return F::Pack(x.negative, field, F::Round(x.significand));
  return F::Pack(x.negative, field, x.significand >> F::kSpareBits | (x.significand << F::kPrecision != 0));
}

// Decode and Encode, for callers that are slow anyway.
template <class F>
WARPCC_SHARED Number Load(u128 x) {
  return Decode<F>(x);
}

template <class F>
WARPCC_SHARED u128 Store(Number x) {
  return Encode<F>(x);
}

}  // namespace wide

// Defines __warpcc_NAME_f80 and __warpcc_NAME_f128. The expression sees the format as F.
#define WARPCC_FOR_BOTH_FORMATS(Result, name, parameters, ...) \
  WARPCC_DEFINE Result __warpcc_##name##_f80 parameters {      \
    using F = X87;                                             \
    return __VA_ARGS__;                                        \
  }                                                            \
  WARPCC_DEFINE Result __warpcc_##name##_f128 parameters {     \
    using F = Binary128;                                       \
    return __VA_ARGS__;                                        \
  }
