// Compares the plugin's own math functions, rounded to float and to double, with MPFR's correctly rounded results.
#include <mpfr.h>

#include <cmath>
#include <cstdio>
#include <limits>
#include <random>
#include <vector>

#include "lower/exact_math.h"

namespace exact = warpcc::exact_math;

// The generator's own numbers are the same in every C++ library, which those of a distribution are not.
class Random {
 public:
  int between(int low, int high) { return low + engine() % (high - low + 1); }
  double withExponent(int low, int high) {
    const double fraction = 1 + (engine() >> 12) * 0x1p-52, sign = engine() % 2 ? 1 : -1;
    return std::ldexp(sign * fraction, between(low, high));
  }

 private:
  std::mt19937_64 engine{1};
};

template <class T>
class Comparison {
  using Limits = std::numeric_limits<T>;
  using Arguments = std::vector<T>;

 public:
  Comparison() { mpfr_inits2(Limits::digits, first, second, result, nullptr); }
  ~Comparison() { mpfr_clears(first, second, result, nullptr); }

  int failures() {
    const Arguments all = arguments();
#define COMPARE(name, limit) compare(#name, exact::name, mpfr_##name, limit, all)
    COMPARE(sin, 0x1p30), COMPARE(cos, 0x1p30), COMPARE(tan, 0x1p30);
    COMPARE(asin, any), COMPARE(acos, any), COMPARE(atan, any);
    COMPARE(sinh, any), COMPARE(cosh, any), COMPARE(tanh, any);
    COMPARE(exp, any), COMPARE(exp2, any), COMPARE(log, any), COMPARE(log2, any), COMPARE(log10, any);
    COMPARE(cbrt, any), COMPARE(erf, any);
    for (const T x : all) {
      const T y = all[random.between(0, all.size() - 1)];
      if (std::isnormal(x) && std::isnormal(y)) {
        judge("atan2", x, y, exact::atan2(x, y), reference(mpfr_atan2, x, y), true);
        comparePower(x, y);
      }
      comparePower(x, random.between(-70, 70));
      // Whatever the base is, the result is then in range.
      comparePower(x, random.between(Limits::min_exponent, Limits::max_exponent) / std::log2(std::abs(x)));
    }
    compareHalfwayPowers();
    return failed;
  }

 private:
  static constexpr double any = INFINITY;

  Arguments arguments() {
    Arguments all;
    const auto addAround = [&](T x) {
      for (const T near : {x, std::nextafter(x, T(0)), std::nextafter(x, 2 * x)}) all.insert(all.end(), {near, -near});
    };
    for (int i = 0; i < 1000; ++i) {
      all.push_back(random.withExponent(Limits::min_exponent - 1, Limits::max_exponent - 2));
      all.push_back(random.withExponent(-60, 31));
      all.push_back(random.withExponent(-3, 3));
      all.push_back(1 + random.withExponent(-Limits::digits, -2));
    }
    for (int n = 1; n <= 100; ++n) {
      addAround(n * 0.25), addAround(n * n * n), addAround(std::ldexp(1, 30 - n));
      addAround(n * exact::halfPi), addAround(random.between(1, 1 << 29) * exact::halfPi);
    }
    // The last two are among the numbers that lie nearest to a multiple of pi / 2.
    for (const double x : {1e3, 1e10, 1e22, 1e-5, M_E, 0x1.6c6cbc45dc8dep+5, 0x1.b951f1572eba5p+23}) addAround(x);
    for (const T end : {Limits::min(), Limits::max()})
      addAround(end), addAround(std::log(end)), addAround(std::log2(end)), addAround(std::log(end) + M_LN2);
    return all;
  }

  template <class Reference>
  void compare(const char* name, exact::Real (*own)(exact::Real), Reference function, double limit,
               const Arguments& all) {
    for (const T x : all)
      if (std::isnormal(x)) {
        mpfr_set_d(first, x, MPFR_RNDN);
        function(result, first, MPFR_RNDN);
        judge(name, x, 0, own(x), mpfr_get_d(result, MPFR_RNDN), std::abs(x) < limit);
      }
  }

  template <class Reference>
  T reference(Reference function, T x, T y) {
    mpfr_set_d(first, x, MPFR_RNDN);
    mpfr_set_d(second, y, MPFR_RNDN);
    function(result, first, second, MPFR_RNDN);
    return mpfr_get_d(result, MPFR_RNDN);
  }

  void comparePower(T x, T y) {
    if (std::isnormal(x) && std::isnormal(y))
      judge("pow", x, y, exact::pow(x, y), reference(mpfr_pow, x, y), x > 0 || std::abs(y) < 0x1p30);
  }

  // Some of these, such as 10 to the 23rd, have just one bit too many.
  void compareHalfwayPowers() {
    for (int base = 2; base <= 300; ++base)
      for (int times = 1; times <= 40; ++times) {
        comparePower(base, times), comparePower(-base / 64.0, times);
        comparePower(base * base, times / 2.0), comparePower(std::pow(base, 4), times / 4.0);
      }
  }

  // A call is folded only if its result is normal.
  void judge(const char* name, T x, T y, T got, T want, bool isServed) {
    if (got == want || (!std::isnormal(got) && !(isServed && std::isnormal(want)))) return;
    if (++failed <= 20) std::printf("%s of %a, %a in %d bits is %a, not %a\n", name, x, y, Limits::digits, got, want);
  }

  mpfr_t first, second, result;
  Random random;
  int failed = 0;
};

int main() {
  const int failed = Comparison<float>().failures() + Comparison<double>().failures();
  std::printf("%d results are wrong\n", failed);
  return failed != 0;
}
