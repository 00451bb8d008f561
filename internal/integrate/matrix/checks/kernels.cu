// Uses the C++ library in kernels. Each group runs on the GPU and on the host, and the two must see
// the same values. Then each way to fail must stop a kernel with its message.
#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <limits>
#include <new>
#include <numeric>
#include <optional>
#include <string_view>
#include <tuple>
#include <variant>
#if __cplusplus >= 202002L
#include <bit>
#include <span>
#endif
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

#define BOTH __host__ __device__
#define SEE(...) seen.add(#__VA_ARGS__, double(__VA_ARGS__))

struct Seen {
  static constexpr int room = 400;
  int count;
  double values[room];
  const char* names[room];

  BOTH __noinline__ void add(const char* name, double value) {
    names[count] = name;
    values[count++] = value;
  }
};

// Every group takes the number 1, which the optimiser cannot know.
template <class T>
BOTH void cmath(Seen& seen, int one) {
  const T x = T(0.375) * one, y = T(2.5) * one;
  T whole;
  int n;
#define OF(function, ...) SEE(std::function(__VA_ARGS__))
#define OF_TYPE(function, ...)                                                       \
  static_assert(std::is_same_v<decltype(std::function(__VA_ARGS__)), T>, #function); \
  OF(function, __VA_ARGS__)
  // clang-format off
  OF_TYPE(abs, -x); OF_TYPE(acos, x); OF_TYPE(acosh, y); OF_TYPE(asin, x); OF_TYPE(asinh, x);
  OF_TYPE(atan, x); OF_TYPE(atan2, x, y); OF_TYPE(atanh, x); OF_TYPE(cbrt, y); OF_TYPE(ceil, y);
  OF_TYPE(copysign, x, -y); OF_TYPE(cos, x); OF_TYPE(cosh, x); OF_TYPE(erf, x); OF_TYPE(erfc, x);
  OF_TYPE(exp, x); OF_TYPE(exp2, x); OF_TYPE(expm1, x); OF_TYPE(fabs, -x); OF_TYPE(fdim, y, x);
  OF_TYPE(floor, y); OF_TYPE(fma, x, y, y); OF_TYPE(fmax, x, y); OF_TYPE(fmin, x, y);
  OF_TYPE(fmod, y, x); OF_TYPE(frexp, y, &n); SEE(n); OF_TYPE(hypot, x, y); OF_TYPE(hypot, x, y, y);
  OF_TYPE(ldexp, x, 3); OF_TYPE(lgamma, y); OF_TYPE(log, y); OF_TYPE(log10, y); OF_TYPE(log1p, y);
  OF_TYPE(log2, y); OF_TYPE(logb, y); OF_TYPE(modf, y, &whole); SEE(whole); OF_TYPE(nearbyint, y);
  OF_TYPE(nextafter, x, y); OF_TYPE(pow, y, x); OF_TYPE(remainder, y, x);
  OF_TYPE(remquo, y, x, &n); SEE(n); OF_TYPE(rint, y); OF_TYPE(round, y); OF_TYPE(scalbln, x, 2L);
  OF_TYPE(scalbn, x, 2); OF_TYPE(sin, x); OF_TYPE(sinh, x); OF_TYPE(sqrt, y); OF_TYPE(tan, x);
  OF_TYPE(tanh, x); OF_TYPE(tgamma, y); OF_TYPE(trunc, y);
  OF(ilogb, y); OF(llrint, y); OF(llround, y); OF(lrint, y); OF(lround, y);
  SEE(std::fpclassify(x) == FP_NORMAL); OF(isfinite, x); OF(isinf, x); OF(isnan, x);
  OF(isnormal, x); OF(signbit, -x); OF(isgreater, x, y); OF(isgreaterequal, x, y); OF(isless, x, y);
  OF(islessequal, x, y); OF(islessgreater, x, y); OF(isunordered, x, y);
  OF(sqrt, 2 * one); OF(pow, x, 2); OF(fmax, x, one); OF(isnan, one); OF(hypot, one, x, y);
  // clang-format on
#if __cplusplus >= 202002L
  OF_TYPE(lerp, x, y, x);
#endif
#ifdef _MSC_VER  // elsewhere long double is a wide type, with tests of its own
  OF_TYPE(nexttoward, x, (long double)y);
#endif
}

template <class T>
BOTH void complexNumbers(Seen& seen, int one) {
  const std::complex<T> z(T(0.75) * one, T(-0.5) * one), w(T(2) * one, T(1) * one);
#define BOTH_PARTS(...)                         \
  {                                             \
    const std::complex<T> result = __VA_ARGS__; \
    seen.add(#__VA_ARGS__, result.real());      \
    seen.add(#__VA_ARGS__, result.imag());      \
  }
  // clang-format off
  SEE(std::abs(z)); SEE(std::arg(z)); SEE(std::norm(z)); SEE(z == w);
  BOTH_PARTS(z * w - z / w + std::conj(z)) BOTH_PARTS(std::polar(w.real(), z.real()))
  BOTH_PARTS(std::exp(z)) BOTH_PARTS(std::log(z)) BOTH_PARTS(std::sqrt(z)) BOTH_PARTS(std::proj(z))
  BOTH_PARTS(std::pow(z, w)) BOTH_PARTS(std::sin(z)) BOTH_PARTS(std::cosh(z))
  BOTH_PARTS(std::tanh(z)) BOTH_PARTS(std::asin(z)) BOTH_PARTS(std::atanh(z))
  // clang-format on
}

BOTH void vocabulary(Seen& seen, int one) {
  std::array<int, 4> array = {5 * one, 2, 9, 4};
  SEE(array[one] + array.at(2 * one) + array.front() + std::get<3>(array));
  SEE(*std::max_element(array.begin(), array.end()) + std::clamp(array[2], 0, array[0]));
  SEE(std::min({array[0], array[1], array[2]}) + std::minmax(array[0], array[1]).second);
  SEE(std::gcd(12 * one, 18) + std::lcm(4 * one, 6));
  SEE(std::numeric_limits<float>::max() / one);

  const auto tuple = std::make_tuple(one, 2.5, 'a');
  SEE(std::apply([](auto... parts) { return (parts + ...); }, std::tuple_cat(tuple, tuple)));
  SEE(tuple < std::make_tuple(1, 3.0, 'a'));

  const std::optional<int> some = one, none;
  SEE(some.value() + *some + none.value_or(7));

  using Variant = std::variant<int, float>;
  const Variant variant = one > 0 ? Variant(1.5f) : Variant(2);
  SEE(std::get<float>(variant) + std::visit([](auto value) { return 2.0 * value; }, variant));

  const std::string_view text(one > 0 ? "kernel code" : "");
  SEE(text.find('c') + text.substr(2 * one).size() + (text == "kernel cold") + text.at(one));
}

// From C++20 on the algorithms are constexpr, which is what lets a kernel call them.
BOTH void algorithms(Seen& seen, int one) {
#if __cplusplus >= 202002L
  std::array<int, 24> numbers, other;
  const auto first = numbers.begin(), last = numbers.end();
  std::iota(first, last, one);
  std::transform(first, last, first, [](int n) { return n * 7 % 25; });
  const auto digest = [&] { return std::inner_product(first, last, other.begin(), 0); };
  other = numbers;
  std::sort(first, last);
  SEE(digest());
  SEE(std::lower_bound(first, last, 11) - std::find(first, last, 3));
  std::rotate(first, first + 5, last);
  std::reverse(first, last);
  SEE(digest());
  std::ranges::sort(numbers, std::greater());
  std::partial_sum(first, last, other.begin());
  SEE(digest() + std::accumulate(first, last, 0) + std::reduce(first, last));
  std::nth_element(first, first + 7, last);
  SEE(numbers[7]);
  std::copy(first, last, other.begin());
  SEE((numbers == other) + 2 * (numbers < other) + std::count(first, last, 4));

  std::array<unsigned char, 8> bytes, same;
  std::fill(bytes.begin(), bytes.end(), one);
  same.fill(1);
  bytes[5 * one] = 9;
  SEE((same < bytes) + (std::find(bytes.begin(), bytes.end(), 9) - bytes.begin()));

  const std::span<unsigned char> span(bytes);
  SEE(span.subspan(4 * one, 3)[one] + span.last(2).front());
  SEE(std::popcount(37u * one) + std::bit_ceil(37u * one) + std::rotl(3u, one) + std::rotr((unsigned char)3, one));
  SEE(std::bit_cast<std::uint32_t>(1.0f * one) + std::midpoint(one, 9));

  std::optional<int> optional;
  optional.emplace(one);
  std::variant<int, float> variant, swapped = 4;
  variant.emplace<float>(*optional);
  variant.swap(swapped);
  SEE(std::get<int>(variant) + std::get<1>(swapped));
#endif
}

struct Shape {
  BOTH virtual ~Shape() {}
  BOTH virtual int area() const = 0;
};

struct alignas(128) Square : Shape {
  int side;
  BOTH explicit Square(int side) : side(side) {}
  BOTH int area() const override { return side * side; }
};

BOTH void objects(Seen& seen, int one) {
  Shape* volatile shape = new Square(7 * one);
  SEE(shape->area() + reinterpret_cast<std::uintptr_t>(shape) % alignof(Square));
  delete shape;
  int* volatile numbers = new (std::nothrow) int[3 * one]{1, 2, 3};
  SEE(*new (numbers + 1) int(5) + *std::launder(numbers + 2));
  delete[] numbers;
  assert(one == 1);
  SEE(printf("%s", "") >= 0);
}

using Group = void(Seen&, int);

template <Group group>
__global__ void run(Seen* seen, int one) {
  group(*seen, one);
}

template <Group group>
bool agrees(double tolerance) {
  static Seen want, got;
  Seen* device;
  group(want, 1);
  cudaMalloc(&device, sizeof got);
  cudaMemset(device, 0, sizeof got);
  run<group><<<1, 1>>>(device, 1);
  if (cudaError_t error = cudaMemcpy(&got, device, sizeof got, cudaMemcpyDeviceToHost)) {
    printf("error: %s\n", cudaGetErrorString(error));
    return false;
  }
  bool same = got.count == want.count;
  for (int i = 0; i < want.count; ++i)
    if (!(std::abs(got.values[i] - want.values[i]) <= tolerance * std::abs(want.values[i]))) {
      printf("error: %s is %.17g on the GPU and %.17g on the host\n", want.names[i], got.values[i], want.values[i]);
      same = false;
    }
  return same;
}

const char* const failures[] = {"bad_variant_access", "bad_optional_access", "out_of_range", "which != 3",
#ifdef HARDENED
                                "array"
#endif
};

__global__ void fail(int* out, int which) {
  const std::array<int, 2> array = {1, 2};
  switch (which) {
    case 0:
      *out = std::get<int>(std::variant<int, float>(1.0f));
      break;
    case 1:
      *out = std::optional<int>().value();
      break;
    case 2:
      *out = array.at(which);
      break;
    case 4:
      *out = array[which];
      break;
  }
  assert(which != 3);
}

// A failed kernel ruins its process's context, so each failure gets a process.
bool stopsWithMessage(int which) {
#ifndef _WIN32
  int ends[2], status;
  if (pipe(ends)) return false;
  if (fork() == 0) {
    dup2(ends[1], STDOUT_FILENO);
    dup2(ends[1], STDERR_FILENO);
    int* out;
    cudaMalloc(&out, sizeof *out);
    fail<<<1, 1>>>(out, which);
    const bool stopped = cudaDeviceSynchronize() == cudaErrorAssert;
    fflush(stdout);
    _exit(!stopped);
  }
  close(ends[1]);
  wait(&status);
  char said[4096] = {};
  if (read(ends[0], said, sizeof said - 1) <= 0 || status || !strstr(said, failures[which])) {
    printf("error: the kernel did not stop with \"%s\": %s\n", failures[which], said);
    fflush(stdout);
    return false;
  }
  printf("as expected: %s", said);
  fflush(stdout);
#endif
  return true;
}

int main() {
  bool good = true;
  for (int which = 0; which < int(std::size(failures)); ++which) good &= stopsWithMessage(which);
  cudaDeviceSetLimit(cudaLimitStackSize, 16 << 10);  // std::sort recurses, and -G makes its frames large
  good &= agrees<cmath<float>>(1e-5) & agrees<cmath<double>>(1e-13);
  good &= agrees<complexNumbers<float>>(1e-4) & agrees<complexNumbers<double>>(1e-12);
#ifdef _MSC_VER
  good &= agrees<cmath<long double>>(1e-13) & agrees<complexNumbers<long double>>(1e-12);
#endif
  good &= agrees<vocabulary>(0) & agrees<algorithms>(0) & agrees<objects>(0);
  return !good;
}
