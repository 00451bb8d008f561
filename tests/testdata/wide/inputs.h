// Seeded operands that crowd around the hard cases.
#pragma once

#include <cstdint>
#include <type_traits>

#define BOTH_SIDES __host__ __device__ inline

using u128 = unsigned __int128;

class Random {
 public:
  __host__ __device__ explicit Random(uint64_t seed) : state_(seed) { state_ = Next(); }

  // SplitMix64.
  BOTH_SIDES uint64_t Next() {
    uint64_t x = state_ += 0x9e3779b97f4a7c15;
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
  }

  BOTH_SIDES int Below(int limit) { return (Next() >> 32) * limit >> 32; }
  BOTH_SIDES int Between(int low, int high) { return low + Below(high - low + 1); }

  // Long runs of equal bits make for carries, ties and exact results.
  BOTH_SIDES u128 Bits() {
    u128 noise = Next();
    noise = noise << 64 | Next();
    const u128 upper = ~u128(0) << Below(128), lower = ~u128(0) >> Below(128);
    switch (Below(12)) {
      case 0:
        return 0;
      case 1:
        return ~u128(0);
      case 2:
        return upper & lower;
      case 3:
        return ~(upper & lower);
      case 4:
        return (upper ^ upper << 1) | (lower ^ lower >> 1);
      case 5:
        return noise & upper;
      case 6:
        return noise | lower;
      default:
        return noise;
    }
  }

 private:
  uint64_t state_;
};

template <class T>
constexpr int kPrecision = std::is_same_v<T, long double> ? __LDBL_MANT_DIG__ : 113;
constexpr int kBias = 16383, kMaxField = 32767;

// The fraction's bits start at the top.
template <class T>
BOTH_SIDES T Assemble(bool negative, int field, u128 fraction) {
  field = field < 0 ? 0 : field > kMaxField ? kMaxField : field;
  const u128 head = field | negative << 15;
  if (kPrecision<T> == 64) return __builtin_bit_cast(T, head << 64 | u128(field != 0) << 63 | fraction >> 65);
  return __builtin_bit_cast(T, head << 112 | fraction >> 16);
}

BOTH_SIDES int AnyField(Random& random) {
  switch (random.Below(16)) {
    case 0:
      return random.Below(2) * kMaxField;
    case 1:
      return random.Between(-20, 140);
    case 2:
      return kMaxField - random.Below(140);
    case 3:
      return kBias + (random.Below(2) ? 1 : -1) * random.Between(8120, 8260);  // squares to a limit
    case 4:
      return kBias + (random.Below(2) ? 1 : -1) * random.Between(1010, 1090);  // the limits of double
    case 5:
    case 6:
      return random.Below(kMaxField);
    case 7:
    case 8:
    case 9:
      return kBias + random.Between(-160, 135);
    case 10:
    case 11:
    case 12:
      return kBias + random.Between(-8, 15);
    default:
      return kBias + random.Between(-3, 1);
  }
}

template <class T>
struct Operands {
  T a, b, c;
  T divisor;  // b, but seldom far below a: the host takes microseconds over such a remainder
  u128 m, n;
};

template <class T>
BOTH_SIDES Operands<T> MakeOperands(uint64_t seed) {
  Random random(seed);
  int first = AnyField(random), second = AnyField(random);
  u128 x = random.Bits(), y = random.Bits();
  const int kinship = random.Below(8);
  if (kinship == 0) {  // nearly or wholly cancel
    second = first;
    y = x ^ (y >> random.Below(128));
  } else if (kinship == 1) {  // near one, and a power that magnifies the difference
    const int zeros = random.Below(kPrecision<T>), below = random.Below(2);
    first = kBias - below;
    x = below ? ~(x >> zeros) : x >> zeros;
    second = kBias + zeros + random.Between(-4, 15);
  } else if (kinship < 5) {
    second = first + (kinship == 2 ? random.Between(-2, 2) : random.Between(-130, 130));
  }
  const int third = random.Below(4) ? first + second - kBias + random.Between(-240, 130) : AnyField(random);
  const uint64_t signs = random.Next();
  Operands<T> operands = {Assemble<T>(signs & 1, first, x), Assemble<T>(signs & 2, second, y),
                          Assemble<T>(signs & 4, third, random.Bits())};
  const bool far = first - second > 200 && (second > 0 || y != 0) && random.Below(512) != 0;
  operands.divisor = far ? Assemble<T>(signs & 2, first - random.Below(200), y) : operands.b;
  operands.m = (y >> (signs >> 8 & 127)) ^ -u128(signs >> 3 & 1);
  operands.n = (x >> (signs >> 16 & 127)) ^ -u128(signs >> 4 & 1);
  return operands;
}
