// Values of PTX's types: those at the edges, and seeded ones that crowd where rounding is hard.
#pragma once
#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

struct Type {
  int bits = 0;      // of an element; 0 if the name is no type's
  int fraction = 0;  // 0 for an integer
  bool packed = false;

  explicit Type(std::string name) {
    if ((packed = name.size() > 2 && name.ends_with("x2"))) name.resize(name.size() - 2);
    static const struct {
      const char* name;
      int bits, fraction;
    } special[] = {{"pred", 1, 0},  {"f16", 16, 10}, {"bf16", 16, 7}, {"tf32", 32, 23},
                   {"f32", 32, 23}, {"f64", 64, 52}, {"e4m3", 8, 3},  {"e5m2", 8, 2}};
    for (const auto& type : special)
      if (name == type.name) bits = type.bits, fraction = type.fraction;
    for (const int size : {8, 16, 32, 64})
      for (const char* letter : {"b", "s", "u"})
        if (name == letter + std::to_string(size)) bits = size;
  }

  int register_bits() const { return std::max(bits << packed, 16); }
  uint64_t sign() const { return 1ull << (bits - 1); }
  uint64_t mask() const { return 2 * sign() - 1; }
  uint64_t unit() const { return 1ull << fraction; }  // of the exponent
  uint64_t infinity() const { return sign() - unit(); }
  int bias() const { return (1 << (bits - fraction - 2)) - 1; }
  uint64_t power(int exponent) const { return std::clamp(exponent + bias(), 0, 2 * bias() + 1) * unit(); }
};

class Inputs {
 public:
  static constexpr int rows = 4096;

  // The first half of the rows pairs each edge of the first operand with each of the second.
  static std::vector<uint64_t> column(Type type, int operand) {
    Inputs source(type, operand);
    std::vector<uint64_t> values;
    for (int row = 0; row < rows; ++row) {
      const uint64_t edge = operand == 0 ? row : operand == 1 ? row / edge_count : source.random();
      const uint64_t low = row < edge_count * edge_count ? source.edges[edge % edge_count] : source.any();
      values.push_back((low & type.mask()) | (type.packed ? (source.any() & type.mask()) << type.bits : 0));
    }
    return values;
  }

 private:
  static constexpr int edge_count = 46;

  Type type;
  std::mt19937_64 random;
  std::vector<uint64_t> edges;

  Inputs(Type type, int operand) : type(type), random(operand) {
    if (!type.fraction) {
      edges = {0, 1, 2, 3, 7, 8, 15, 16, 24, 31, 32, 33, 63, 64, 65, 0x101, ~0ull, ~1ull, ~30ull, ~31ull, 0x1f00, 0x181f};
      for (const int bit : {7, 8, 15, 16, 23, 31, 32, 63})
        edges.insert(edges.end(), {(1ull << bit) - 1, 1ull << bit, ~(1ull << bit)});
      return;
    }
    const uint64_t one = type.power(0), half_unit = type.unit() / 2;
    std::vector<uint64_t> magnitudes = {0, 1, type.unit() - 1, type.unit(), type.power(-1), one - 1, one, one + 1,
                                        one + half_unit, type.power(1) + half_unit / 2, type.infinity() - 1,
                                        type.infinity(), type.infinity() + 1, type.infinity() + half_unit + 1};
    for (const int exponent : {7, 8, 15, 16, 31, 32, 63, 64}) magnitudes.push_back(type.power(exponent));
    magnitudes.push_back(type.power(31) - 1);
    for (const uint64_t magnitude : magnitudes) edges.insert(edges.end(), {magnitude, magnitude | type.sign()});
  }

  int below(int limit) { return random() % limit; }

  // Bits that end in a run of zeros or of ones, which makes ties and carries.
  uint64_t ragged(int bits) {
    const uint64_t tail = (1ull << below(bits)) - 1, value = random();
    return below(4) ? value & ~tail : value | tail;
  }

  uint64_t any() {
    if (below(8) == 0) return edges[below(edge_count)];
    if (!type.fraction) {
      uint64_t value = ragged(type.bits) & type.mask();
      if (below(2)) value >>= below(type.bits);
      return below(4) ? value : -value;
    }
    const int centres[] = {0, 0, 0, 0, 7, 15, 23, 31, 52, 63, -7, -15, -23, 127, -127, -148, type.bias(), -type.bias()};
    int exponent = centres[below(std::size(centres))];
    exponent += below(7) - 3;
    const uint64_t fraction = ragged(type.fraction) % type.unit();
    return type.power(exponent) | fraction | below(2) * type.sign();
  }
};
