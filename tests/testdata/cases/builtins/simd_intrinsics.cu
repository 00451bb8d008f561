// flags:
// The intrinsics on halves and bytes give each lane what the same operation gives a single number.
#include <algorithm>
#include <random>
#include <vector>

#include "../check.h"

// clang-format off
#define EACH(UNARY, BINARY, SUM, COMPARE)                                                              \
  UNARY(abs, std::abs(sa)) UNARY(absss, clamp(std::abs(sa))) UNARY(neg, -sa) UNARY(negss, clamp(-sa))  \
  BINARY(add, a + b) BINARY(addss, clamp(sa + sb)) BINARY(addus, std::min(a + b, most))                \
  BINARY(sub, a - b) BINARY(subss, clamp(sa - sb)) BINARY(subus, std::max(a - b, 0))                   \
  BINARY(avgs, (sa + sb + (sa + sb >= 0)) >> 1) BINARY(avgu, (a + b + 1) / 2) BINARY(haddu, (a + b) / 2) \
  BINARY(maxs, std::max(sa, sb)) BINARY(maxu, std::max(a, b))                                          \
  BINARY(mins, std::min(sa, sb)) BINARY(minu, std::min(a, b))                                          \
  BINARY(absdiffs, std::abs(sa - sb)) BINARY(absdiffu, std::abs(a - b))                                \
  SUM(sads, std::abs(sa - sb)) SUM(sadu, std::abs(a - b))                                              \
  COMPARE(eq, a == b) COMPARE(ne, a != b)                                                              \
  COMPARE(ges, sa >= sb) COMPARE(gts, sa > sb) COMPARE(les, sa <= sb) COMPARE(lts, sa < sb)            \
  COMPARE(geu, a >= b) COMPARE(gtu, a > b) COMPARE(leu, a <= b) COMPARE(ltu, a < b)
// clang-format on

constexpr int functions = 82, pairs = 3 << 16;

__global__ void compute(const uint2* in, unsigned* out) {
  const int id = blockIdx.x * blockDim.x + threadIdx.x;
  const unsigned x = in[id].x, y = in[id].y;
  out += id * functions;
#define ONE(name, lane) *out++ = __v##name##2(x), *out++ = __v##name##4(x);
#define TWO(name, lane) *out++ = __v##name##2(x, y), *out++ = __v##name##4(x, y);
#define BOTH(name, lane) TWO(cmp##name, ) TWO(set##name, )
  EACH(ONE, TWO, TWO, BOTH)
}

struct Lane {
  int most, a, b, sa = a > most / 2 ? a - most - 1 : a, sb = b > most / 2 ? b - most - 1 : b;
  int clamp(int value) const { return std::clamp(value, -most / 2 - 1, most / 2); }
#define VALUE(name, lane) \
  int name() const { return lane; }
#define TRUTHS(name, lane) VALUE(cmp##name, -(lane)) VALUE(set##name, lane)
  EACH(VALUE, VALUE, VALUE, TRUTHS)
};

unsigned byLanes(uint2 pair, int bits, int (Lane::*operation)() const, bool sums) {
  const int most = (1 << bits) - 1;
  unsigned result = 0;
  for (int at = 0; at < 32; at += bits) {
    const unsigned value = (Lane{most, int(pair.x >> at & most), int(pair.y >> at & most)}.*operation)() & most;
    result += sums ? value : value << at;
  }
  return result;
}

int main() {
  // Every pair of bytes at either end of a word, and then words made of the bytes near the limits.
  std::mt19937 random(1);
  std::vector<uint2> in;
  const auto nearLimits = [&] { return unsigned((random() & 0x81818181) ^ (random() & 0x01010101) * 0x7e); };
  for (unsigned i = 0; i < 1 << 16; i++) {
    in.push_back({unsigned(random() << 8 | i >> 8), unsigned(random() << 8 | i % 256)});
    in.push_back({unsigned(random() >> 8 | i >> 8 << 24), unsigned(random() >> 8 | i << 24)});
    in.push_back({nearLimits(), nearLimits()});
  }
  std::vector<unsigned> out(pairs * functions);
  unsigned* results = upload(out.data(), out.size());
  compute<<<pairs / 256, 256>>>(upload(in.data(), pairs), results);
  download(out.data(), results, out.size());
  const unsigned* got = out.data();
  for (const uint2 pair : in) {
#define CHECK(name, sums)                                 \
  EXPECT(*got++ == byLanes(pair, 16, &Lane::name, sums)); \
  EXPECT(*got++ == byLanes(pair, 8, &Lane::name, sums));
#define CHECK_LANES(name, lane) CHECK(name, false)
#define CHECK_SUM(name, lane) CHECK(name, true)
#define CHECK_TRUTHS(name, lane) CHECK(cmp##name, false) CHECK(set##name, false)
    EACH(CHECK_LANES, CHECK_LANES, CHECK_SUM, CHECK_TRUTHS)
  }
  EXPECT(got == out.data() + out.size());
}
