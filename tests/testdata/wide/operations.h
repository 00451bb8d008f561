// Every operation, as a user would write it. The host and the GPU compile the same expressions.
#pragma once

#include <cmath>

#include "inputs.h"

using i128 = __int128;

// clang-format off

// X(name, expression). These must give the host's bits.
#define EXACT_OPERATIONS(X)                                                                                \
  X(add, a + b) X(sub, a - b) X(mul, a * b) X(div, a / b) X(neg, -a) X(sqrt, std::sqrt(a))                 \
  X(fma, n & 3 ? std::fma(a, b, c) : std::fma(a, b, -(a * b)))                                             \
  X(fmod, std::fmod(a, d)) X(remainder, std::remainder(a, d)) X(remquo, Remquo(a, d))                      \
  X(floor, std::floor(a)) X(ceil, std::ceil(a)) X(trunc, std::trunc(a)) X(round, std::round(a))            \
  X(rint, std::rint(a)) X(nearbyint, std::nearbyint(a))                                                    \
  X(llround, std::llround(Within(a, 0x1p62))) X(llrint, std::llrint(Within(a, 0x1p62))) X(modf, Modf(a))   \
  X(ldexp, std::ldexp(a, Power(m))) X(scalbn, std::scalbn(a, Power(m))) X(frexp, Frexp(a))                 \
  X(ilogb, std::ilogb(a)) X(logb, std::logb(a)) X(nextafter, std::nextafter(a, b))                         \
  X(copysign, std::copysign(a, b)) X(fabs, std::fabs(a)) X(fdim, std::fdim(a, b))                          \
  X(fmin, std::fmin(a, b)) X(fmax, std::fmax(a, b))                                                        \
  X(compare, Bits(a == b, a != b, a < b, a <= b, a > b, a >= b, std::isunordered(a, b), std::islessgreater(a, b))) \
  X(classify, Bits(std::isnan(a), std::isinf(a), std::isfinite(a), std::isnormal(a), std::signbit(a)) << 8 | std::fpclassify(a)) \
  X(to_double, double(a)) X(to_float, float(a)) X(to_half, float(_Float16(a)))                             \
  X(to_other_format, Pair((long double)a, (__float128)a))                                                  \
  X(to_int64, Pair((long long)Within(a, 0x1p63), (unsigned long long)Within(std::fabs(a), 0x1p64)))        \
  X(to_int128, Pair(i128(Within(a, 0x1p127)), u128(Within(std::fabs(a), 0x1p128))))                        \
  X(from_double, Pair(T(double(a)), T(float(a))))                                                          \
  X(from_int64, Pair(T((long long)m), T((unsigned long long)m))) X(from_int128, Pair(T(i128(m)), T(m)))    \
  X(complex_mul, ComplexProduct(a, b, c, -a))

// These do not depend on the format.
#define INTEGER_OPERATIONS(X)                                                                              \
  X(int128_div, Pair(i128(m | 1) / i128(n ? n : 3), m / (n ? n : 3)))                                      \
  X(int128_rem, Pair(i128(m | 1) % i128(n ? n : 3), m % (n ? n : 3)))                                      \
  X(int128_to_double, Pair(double(i128(m)), double(m))) X(int128_to_float, Pair(float(i128(m)), float(m))) \
  X(int128_from_double, Pair(i128(Within(double(a), 0x1p127)), u128(Within(float(std::fabs(a)), 0x1p128))))

// X(name). MPFR, which has the same names, judges these.
#define ROUNDED_UNARY(X)                                                                                   \
  X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(cbrt) X(sin) X(cos) X(tan) X(asin)   \
  X(acos) X(atan) X(sinh) X(cosh) X(tanh) X(asinh) X(acosh) X(atanh)
#define ROUNDED_BINARY(X) X(pow) X(hypot) X(atan2)

#define ENUMERATE(name, ...) name,
enum class Operation { EXACT_OPERATIONS(ENUMERATE) INTEGER_OPERATIONS(ENUMERATE) ROUNDED_UNARY(ENUMERATE) ROUNDED_BINARY(ENUMERATE) };
#undef ENUMERATE

// clang-format on

struct Result {
  u128 first, second;
};

// A value's bits without padding. All NaNs count as one.
template <class T>
BOTH_SIDES u128 Canonical(T x) {
  if constexpr (std::is_integral_v<T>) {
    return x;
  } else {
    if (x != x) return ~u128(0);
    u128 bits = 0;
    __builtin_memcpy(&bits, &x, sizeof x == 16 && kPrecision<T> == 64 ? 10 : sizeof x);
    return bits;
  }
}

template <class A, class B>
BOTH_SIDES Result Pair(A first, B second) {
  return {Canonical(first), Canonical(second)};
}

BOTH_SIDES Result ToResult(Result result) { return result; }

template <class T>
BOTH_SIDES Result ToResult(T x) {
  return Pair(x, 0);
}

template <class... Flags>
BOTH_SIDES int Bits(Flags... flags) {
  int bits = 0;
  ((bits = bits << 1 | bool(flags)), ...);
  return bits;
}

// C++ does not say what a conversion gives out of range.
template <class T>
BOTH_SIDES T Within(T x, double limit) {
  return x < limit && x > -limit ? x : 0;
}

BOTH_SIDES int Power(u128 bits) { return int(bits) >> (bits & 3 ? 16 + (bits >> 2 & 15) : 0); }

template <class T>
BOTH_SIDES Result Remquo(T a, T b) {
  int quotient = 0;
  const T remainder = std::remquo(a, b, &quotient);
  return Pair(remainder, remainder == remainder ? quotient % 8 : 0);
}

template <class T>
BOTH_SIDES Result Modf(T a) {
  T whole;
  const T fraction = std::modf(a, &whole);
  return Pair(fraction, whole);
}

template <class T>
BOTH_SIDES Result Frexp(T a) {
  int power;
  const T fraction = std::frexp(a, &power);
  return Pair(fraction, std::isfinite(a) ? power : 0);
}

template <class T>
BOTH_SIDES Result ComplexProduct(T a, T b, T c, T d) {
  using Complex = std::conditional_t<std::is_same_v<T, long double>, _Complex long double, _Complex __float128>;
  const Complex product = Complex{a, b} * Complex{c, d};
  return Pair(__real__ product, __imag__ product);
}

template <class T>
BOTH_SIDES Result Evaluate(Operation operation, const Operands<T>& operands) {
  const auto& [a, b, c, d, m, n] = operands;
#define CASE(name, ...) \
  case Operation::name: \
    return ToResult(__VA_ARGS__);
#define UNARY_CASE(name) CASE(name, name(a))
#define BINARY_CASE(name) CASE(name, name(a, b))
  switch (operation) {
    EXACT_OPERATIONS(CASE)
    INTEGER_OPERATIONS(CASE)
    ROUNDED_UNARY(UNARY_CASE)
    ROUNDED_BINARY(BINARY_CASE)
  }
  __builtin_unreachable();
}
