// Runs the kernels of kernels.cl or borrowed.cl and compares each result with the host's.
// Usage: compare kernels|borrowed FILE.spv|FILE.ptx ITEMS
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <random>

#include "device.h"

namespace {

constexpr size_t groupSize = 64;

template <size_t size>
using Unsigned =
    std::conditional_t<size == 1, uint8_t,
                       std::conditional_t<size == 2, uint16_t, std::conditional_t<size == 4, uint32_t, uint64_t>>>;

template <class To, class From>
To bitCast(From from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

template <class T>
struct Format {
  using Bits = Unsigned<sizeof(T)>;
  static constexpr int fractionBits = sizeof(T) == 2 ? 10 : sizeof(T) == 4 ? 23 : 52;
  static constexpr Bits one = 1, sign = one << (8 * sizeof(T) - 1), minNormal = one << fractionBits;
  static constexpr Bits infinity = sign - minNormal;
  static constexpr int maxField = infinity >> fractionBits;

  static std::vector<T> edges() {
    std::vector<T> values;
    const Bits unit = bitCast<Bits>(T(1));
    for (uint64_t bits :
         std::initializer_list<uint64_t>{0, 1, 2, 3, minNormal - 1u, minNormal, minNormal + 1u, unit - 1u, unit,
                                         unit + minNormal / 2u, unit + 2u * minNormal, infinity - 2u * minNormal,
                                         infinity - minNormal, infinity - 1u, infinity, infinity + minNormal / 2u}) {
      values.push_back(bitCast<T>(Bits(bits)));
      values.push_back(bitCast<T>(Bits(bits | sign)));
    }
    return values;
  }

  // Short fractions make ties and exact quotients; small fields make subnormal results.
  static T random(std::mt19937_64& generator, int field) {
    Bits fraction = generator() & (minNormal - 1);
    if (generator() % 3 == 0) fraction &= Bits(~Bits(0)) << generator() % fractionBits;
    if (generator() % 9 == 0) fraction >>= generator() % fractionBits;
    return bitCast<T>(Bits((generator() & sign) | Bits(std::clamp(field, 0, maxField)) << fractionBits | fraction));
  }
};

// C has no nextafter for half, and none is needed: the neighbour is one of two encodings.
template <class T>
T neighbour(T x, T y) {
  if constexpr (sizeof(T) > 2) {
    return std::nextafter(x, y);
  } else {
    if (!(x < y || x > y)) return x == y ? y : x + y;
    if (x == 0) return bitCast<T>(uint16_t(y < 0 ? 0x8001 : 1));
    const T outward = bitCast<T>(uint16_t(bitCast<uint16_t>(x) + 1));
    return (x < y ? outward > x : outward < x) ? outward : bitCast<T>(uint16_t(bitCast<uint16_t>(x) - 1));
  }
}

// The C library promises three bits of the quotient, and OpenCL seven.
int quotientBits(long double x, long double y) {
  if (!std::isfinite(x) || !std::isfinite(y) || y == 0) return 0;
  const long double reduced = std::fmod(std::fabs(x), 128 * std::fabs(y));
  const int bits = std::lrint((reduced - std::remainder(reduced, y)) / std::fabs(y)) & 127;
  return std::signbit(x) != std::signbit(y) ? -bits : bits;
}

// For each type: four lanes wrapped, the same saturated, and the first saturated four times.
template <class From, class To, class... Others>
void addConversions(const From* x, std::vector<int64_t>& results) {
  const auto saturate = [](From lane) {
    return To(std::clamp<__int128>(lane, std::numeric_limits<To>::min(), std::numeric_limits<To>::max()));
  };
  for (int i = 0; i < 4; ++i) results.push_back(To(x[i]));
  for (int i = 0; i < 4; ++i) results.push_back(saturate(x[i]));
  results.insert(results.end(), 4, saturate(x[0]));
  if constexpr (sizeof...(Others) > 0) addConversions<From, Others...>(x, results);
}

class Comparison {
 public:
  Comparison(Device& device, size_t items) : device(device), items(items) {}

  template <class T>
  void math(const std::string& type, size_t lanes) {
    select("math_" + type, lanes);
    using F = Format<T>;
    const size_t stride = lanes == 3 ? 4 : lanes, count = items * stride;
    std::vector<T> xs(count), ys(count), out(8 * count);
    std::vector<int> ns(count), ints(3 * count);
    const std::vector<T> edges = F::edges();
    for (size_t i = 0; i < count; ++i) {
      const int field = generator() % 4 ? int(generator() % (F::maxField + 1)) : int(generator() % 40) - 8;
      const int gap = generator() % 2 ? int(generator() % 70) - 4 : int(generator() % (field + 9));
      const bool isEdge = i < edges.size() * edges.size();
      xs[i] = isEdge ? edges[i % edges.size()] : F::random(generator, field);
      ys[i] = isEdge ? edges[i / edges.size()] : F::random(generator, field - gap);
      const int toSubnormal = -field - int(generator() % (F::fractionBits + 3)),
                anywhere = int(generator() % (4 * F::maxField)) - 2 * F::maxField;
      const int exponents[] = {toSubnormal, toSubnormal, anywhere, anywhere, gap, INT_MIN, INT_MAX};
      ns[i] = exponents[generator() % std::size(exponents)];
    }
    device.run(kernel, line(), {xs, ys, ns, out, ints});
    for (size_t i = 0; i < count; ++i) {
      if (i % stride >= lanes) continue;
      // long double has the range for every exact result, so narrowing it is the only rounding.
      const long double x = xs[i], y = ys[i];
      const auto scale = [&](int n) { return std::ldexp(x, std::clamp(n, -4000, 4000)); };
      const auto same = [&](const char* function, int row, T want) {
        const T got = out[row * count + i];
        expect(function, x, y, ns[i], got, want,
               (got != got && want != want) || std::memcmp(&got, &want, sizeof got) == 0);
      };
      const auto sameInt = [&](const char* function, int row, int want) {
        expect(function, x, y, ns[i], ints[row * count + i], want, ints[row * count + i] == want);
      };
      int exponent;
      same("ldexp", 0, T(scale(ns[i])));
      same("ldexp by one int", 1, T(scale(ns[i - i % stride])));
      same("frexp", 2, T(std::frexp(x, &exponent)));
      same("logb", 3, T(std::logb(x)));
      same("nextafter", 4, neighbour(xs[i], ys[i]));
      same("fmod", 5, T(std::fmod(x, y)));
      same("remainder", 6, T(std::remainder(x, y)));
      same("remquo", 7, T(std::remainder(x, y)));
      sameInt("frexp's exponent", 0, std::isfinite(x) ? exponent : 0);
      sameInt("ilogb", 1, x == 0 ? INT_MIN : std::isfinite(x) ? std::ilogb(x) : INT_MAX);
      sameInt("remquo's quotient", 2, quotientBits(x, y));
    }
  }

  template <class T>
  void bits(const std::string& type, size_t lanes) {
    select("bits_" + type, lanes);
    constexpr int width = 8 * sizeof(T);
    const size_t stride = lanes == 3 ? 4 : lanes, count = items * stride;
    std::vector<T> xs(count), out(2 * count);
    for (T& x : xs) x = T(T(generator()) >> generator() % width) << generator() % width;
    device.run(kernel, line(), {xs, out});
    for (size_t i = 0; i < count; ++i) {
      if (i % stride >= lanes) continue;
      int leading = 0, trailing = 0;
      while (leading < width && !(xs[i] >> (width - 1 - leading) & 1)) ++leading;
      while (trailing < width && !(xs[i] >> trailing & 1)) ++trailing;
      expect("clz", xs[i], 0, 0, out[i], leading, out[i] == T(leading));
      expect("ctz", xs[i], 0, 0, out[count + i], trailing, out[count + i] == T(trailing));
    }
  }

  void workItems() {
    select("work_items", 1);
    const Grid grid{{12, 6, 10}, {4, 3, 2}};
    std::vector<uint64_t> out(21 * 12 * 6 * 10, ~0ull), want;
    device.run(kernel, grid, {out});
    for (size_t linear = 0; linear < 12 * 6 * 10; ++linear) {
      const size_t id[] = {linear % 12, linear / 12 % 6, linear / 72};
      for (int d = 0; d < 3; ++d) {
        want.insert(want.end(), {id[d], id[d] % grid.group[d], id[d] / grid.group[d], grid.items[d], grid.group[d],
                                 grid.items[d] / grid.group[d]});
      }
      want.insert(want.end(), {id[0] % 4 + 4 * (id[1] % 3) + 12 * (id[2] % 2), 0, 3});
    }
    for (size_t i = 0; i < out.size(); ++i) expect("work item", i / 21, 0, i % 21, out[i], want[i], out[i] == want[i]);
  }

  // These results need only be close.
  void borrowed() {
    select("borrowed", 1);
    std::vector<float> xs(items), out(4 * items);
    std::vector<int> counts(2);
    for (float& x : xs) x = std::uniform_real_distribution<float>(-10, 10)(generator);
    device.run(kernel, line(), {xs, out, counts});
    for (size_t i = 0; i < items; ++i) {
      const double x = xs[i ^ (groupSize - 1)];
      const double want[] = {std::sin(x), 8 * std::exp(x), std::sqrt(std::fabs(x)), x * x + 8};
      for (int k = 0; k < 4; ++k) {
        const double got = out[4 * i + k];
        expect("lane n", x, 0, k, got, want[k], std::fabs(got - want[k]) <= 1e-6 * std::fabs(want[k]));
      }
    }
    const int positive = std::count_if(xs.begin(), xs.end(), [](float x) { return x > 0; });
    expect("atomic_inc", 0, 0, 0, counts[0], positive, counts[0] == positive);
    const int lowest = int(*std::min_element(xs.begin(), xs.end()));
    expect("atom_min", 0, 0, 0, counts[1], lowest, counts[1] == lowest);
  }

  template <class T>
  void signs(const std::string& type) {
    select("signs_" + type, 1);
    std::vector<T> xs(4 * items);
    std::vector<int64_t> out(25 * xs.size()), want;
    for (T& x : xs) x = T(int64_t(generator()) >> generator() % 64);
    device.run(kernel, line(), {xs, out});
    for (const T* x = xs.data(); x < xs.data() + xs.size(); x += 4) {
      addConversions<T, int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>(x, want);
      const auto negative = std::count_if(x, x + 4, [](T lane) { return int64_t(lane) < 0; });
      want.insert(want.end(), {negative > 0, negative == 4, x[0] != x[2] || x[1] != x[3], int8_t(x[0]) < 0});
    }
    for (size_t i = 0; i < out.size(); ++i)
      expect("row n", xs[i / 100 * 4 + i % 4], 0, i / 4 % 25, out[i], want[i], out[i] == want[i]);
  }

  bool report() const {
    std::printf("%d kernels, %zu results, %zu wrong\n", kernels, results, wrong);
    return wrong == 0 && results > 0;
  }

 private:
  void select(const std::string& stem, size_t lanes) {
    kernel = stem + (lanes > 1 ? std::to_string(lanes) : "");
    shown = 0;
    ++kernels;
  }

  Grid line() const { return {{items, 1, 1}, {groupSize, 1, 1}}; }

  void expect(const char* function, long double x, long double y, int n, long double got, long double want,
              bool right) {
    ++results;
    if (right) return;
    ++wrong;
    if (++shown <= 5)
      std::printf("%s: %s of x=%a y=%a n=%d is %a, not %a\n", kernel.c_str(), function, double(x), double(y), n,
                  double(got), double(want));
  }

  Device& device;
  const size_t items;
  std::mt19937_64 generator{1};
  std::string kernel;
  int kernels = 0, shown = 0;
  size_t results = 0, wrong = 0;
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) fail("usage: compare kernels|borrowed FILE ITEMS");
  const auto device = load(argv[2]);
  Comparison comparison(*device, std::stoul(argv[3]) / groupSize * groupSize);
  if (argv[1] == std::string("borrowed")) {
    comparison.borrowed();
    comparison.signs<int8_t>("char");
    comparison.signs<uint16_t>("ushort");
    comparison.signs<int32_t>("int");
    comparison.signs<uint32_t>("uint");
    comparison.signs<int64_t>("long");
    comparison.signs<uint64_t>("ulong");
    return !comparison.report();
  }
  comparison.workItems();
  for (size_t lanes : {1, 2, 3, 4, 8, 16}) {
    comparison.math<_Float16>("half", lanes);
    comparison.math<float>("float", lanes);
    comparison.math<double>("double", lanes);
    comparison.bits<uint8_t>("char", lanes);
    comparison.bits<uint16_t>("ushort", lanes);
    comparison.bits<uint32_t>("int", lanes);
    comparison.bits<uint64_t>("ulong", lanes);
  }
  return !comparison.report();
}
