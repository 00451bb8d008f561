// The IEEE 754 binary formats, and access to a number's fields.
#pragma once

#include "core/types.h"

namespace warpcc {

template <class T, class B, int FractionBits>
struct BinaryFormat {
  using Bits = B;
  static constexpr int width = 8 * sizeof(Bits);
  static constexpr int fractionBits = FractionBits;
  static constexpr int maxField = (1 << (width - 1 - fractionBits)) - 1;
  static constexpr int bias = maxField / 2;
  static constexpr Bits signBit = Bits(1) << (width - 1);
  static constexpr Bits minNormal = Bits(1) << fractionBits;
  static constexpr Bits infinity = Bits(maxField) << fractionBits;

  static Bits bits(T x) { return __builtin_bit_cast(Bits, x); }
  static T value(Bits bits) { return __builtin_bit_cast(T, bits); }
  // The biased exponent.
  static int field(T x) { return int(bits(x) >> fractionBits) & maxField; }
  static bool isNormal(T x) { return u32(field(x) - 1) < u32(maxField - 1); }
  // 2 to the power n, which must be a normal number.
  static T power(int n) { return value(Bits(n + bias) << fractionBits); }
};

template <class T>
struct Format;
template <>
struct Format<f16> : BinaryFormat<f16, u16, 10> {};
template <>
struct Format<f32> : BinaryFormat<f32, u32, 23> {};
template <>
struct Format<f64> : BinaryFormat<f64, u64, 52> {};

}  // namespace warpcc
