// Seeded values, which crowd around those where arithmetic changes its ways. No float is a NaN.
#pragma once

#include "launch.h"

struct Random {
  u64 state;

  u64 operator()() {
    state = state * 6364136223846793005 + 1442695040888963407;
    const u64 mixed = (state ^ state >> 32) * 0x9e3779b97f4a7c15;
    return mixed ^ mixed >> 29;
  }

  template <class T, size_t count>
  T oneOf(const T (&choices)[count]) {
    return choices[(*this)() % count];
  }
};

static u64 integerOf(int bits, Random& random) {
  const u64 small = random() % 3 - 1;
  switch (random() % 8) {
    case 0:
      return random() % 80 - 8;
    case 1:
      return (1ull << (bits - 1)) * (random() % 2) + small;
    case 2:
      return (1ull << random() % bits) + small;
    case 3:
    case 4: {
      u64 bytes = 0;
      for (int at = 0; at < 8; ++at) bytes = bytes << 8 | random.oneOf({0, 0, 1, 0x7f, 0x80, 0x81, 0xfe, 0xff, 0xff});
      return bytes;
    }
  }
  return random();
}

static f64 floatOf(Random& random) {
  const f64 sign = random() % 3 ? 1 : -1, fraction = (random() >> 11) * 0x1p-53;
  switch (random() % 8) {
    case 0:
      return sign * random.oneOf<f64>({0, 1e-310, 1e-40, 1e30, INFINITY, 127.5, 255.5, 0x1p31, 0x1p32, 0x1p63, 0x1p64});
    case 1:
      return sign * (random() % 12) / 2;
    case 2:
      return sign * ldexp(fraction, (int)(random() % 90) - 20);
    case 3:
    case 4:
      return sign * fraction;
  }
  return sign * fraction * 5;
}

static void fill(Inputs& inputs, Random random) {
  for (int i = 0; i < inputLength; ++i) {
    inputs.i8s[i] = integerOf(8, random), inputs.u8s[i] = integerOf(8, random);
    inputs.i16s[i] = integerOf(16, random), inputs.u16s[i] = integerOf(16, random);
    inputs.i32s[i] = integerOf(32, random), inputs.u32s[i] = integerOf(32, random);
    inputs.i64s[i] = integerOf(64, random), inputs.u64s[i] = integerOf(64, random);
    inputs.f32s[i] = floatOf(random), inputs.f64s[i] = floatOf(random);
  }
}
