// flags: -std=c++23 --expt-relaxed-constexpr -rdc=true
// A kernel uses the library's smaller constexpr parts, and the C functions by their std names.
#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstring>
#if __has_include(<expected>)
#include <expected>
#endif
#include <functional>
#include <memory>
#include <numbers>
#include <numeric>
#include <ranges>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include "../check.h"

template <int N> struct Tag {
  int value = N;
};
template <int... N> using Tags = std::variant<Tag<N>...>;

constexpr int count = 14;

__host__ __device__ void compute(int *out, int one) {
  using namespace std::literals;
  int a[6] = {3, one, 4, 1, 5, 9}, b[6];
  std::memset(b, 0, sizeof b);
  std::memcpy(b, a, 3 * sizeof(int));
  *out++ = b[2] + std::abs(-one) + std::labs(-2L * one);
  *out++ = std::chrono::duration_cast<std::chrono::milliseconds>(2s * one).count();
  *out++ = std::invoke(std::plus(), std::exchange(b[0], 7), std::cref(one).get());
  const std::bitset<8> bits(5 * one);
  *out++ = int(100 * std::numbers::pi * one) + bits[2];
  int sum = 0;
  for (int n : a | std::views::filter([](int n) { return n % 2; }) | std::views::reverse | std::views::take(3))
    sum = 10 * sum + n;
  *out++ = sum;
  *out++ = std::ranges::max(a) + std::ranges::count(a, 1) + std::ranges::equal(a, b);
  std::ranges::fill(b, one);
  std::ranges::copy(std::span(a).first(2), b);
  std::next_permutation(a, a + 6);
  std::make_heap(a, a + 6);
  *out++ = a[1] + (std::unique(b, b + 6) - b) + (std::remove(a, a + 6, 1) - a);
  *out++ = std::transform_reduce(a, a + 3, b, 0) + (std::mismatch(a, a + 6, b).first - a);
  Tags<0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12> tags;
  if (one) tags = Tag<12>();
  *out++ = std::visit([](auto x, auto y) { return x.value + y; }, tags, std::variant<int, char>(one));
  *out++ = std::lround(std::pow(1.0 + 1i * double(one), 4).real() + std::log10(100.0 * one + 0i).real());
  const std::wstring_view wide = one ? L"wide text" : L"";
  *out++ = wide.find(L't') + wide.starts_with(L"wide") + wide.rfind(L"ex");
  *out++ = ("abc"sv.substr(one) <=> "bd"sv) < 0;
  int cell;
  *out++ = *std::construct_at(&cell, 6 * one);
#if __cpp_lib_expected
  *out++ = std::expected<int, char>(one).value();
#else
  *out++ = one;
#endif
}

__global__ void kernel(int *out, int one) { compute(out, one); }

int main() {
  int want[count], got[count] = {}, *device = upload(got, count);
  compute(want, 1);
  kernel<<<1, 1>>>(device, 1);
  download(got, device, count);
  for (int i = 0; i < count; ++i) EXPECT(got[i] == want[i]);
}
