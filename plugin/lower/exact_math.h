// Elementary functions in 113 bits, from nothing but arithmetic, so that every machine folds a call to the same
// constant whatever its C library is. Each gives NaN for an argument that it does not serve.
#pragma once

#include <cfloat>

namespace warpcc::exact_math {
#if LDBL_MANT_DIG == 113
using Real = long double;
#else
using Real = __float128;
#endif

constexpr Real undefined = __builtin_nan(""), negligible = 0x1p-120;
constexpr double halfPiParts[] = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54, -0x1.f1976b7ed8fbcp-110};
constexpr Real halfPi = Real(halfPiParts[0]) + halfPiParts[1] + halfPiParts[2];
constexpr Real ln2 = Real(0x1.62e42fefa39efp-1) + 0x1.abc9e3b39803fp-56 + 0x1.7b57a079a1934p-111;

inline Real abs(Real x) { return x < 0 ? -x : x; }
inline Real withSign(Real magnitude, Real sign) { return sign < 0 ? -magnitude : magnitude; }
inline int nearest(Real x) { return int(x + withSign(0.5, x)); }

inline Real powerOfTwo(int exponent) {
  Real result = 1, factor = exponent < 0 ? 0.5 : 2;
  for (unsigned bits = exponent < 0 ? -exponent : exponent; bits != 0; bits /= 2, factor *= factor)
    if (bits % 2) result *= factor;
  return result;
}

// Adds first * ratio(1) * ... * ratio(n) for each n, until the terms are negligible.
template <class Ratio>
Real series(Real first, Ratio ratio) {
  Real sum = first, term = first;
  for (int n = 1; abs(term) > abs(sum) * negligible; ++n) sum += term *= ratio(n);
  return sum;
}

inline Real expm1OfSmall(Real x) {
  return series(x, [x](int n) { return x / (n + 1); });
}

inline Real exp2(Real x) {
  if (!(abs(x) < 1100)) return undefined;
  const int whole = nearest(x);
  return (1 + expm1OfSmall((x - whole) * ln2)) * powerOfTwo(whole);
}

inline Real exp(Real x) { return exp2(x / ln2); }
inline Real expm1(Real x) { return abs(x) < 1 ? expm1OfSmall(x) : exp(x) - 1; }

inline Real log2(Real x) {
  if (!(x > 0)) return undefined;
  int exponent = 0;
  for (int step = 4096; step != 0; step /= 2) {
    const Real factor = powerOfTwo(step);
    if (x >= factor * 0.75) x /= factor, exponent += step;
    if (x * factor < 1.5) x *= factor, exponent -= step;
  }
  const Real z = (x - 1) / (x + 1);
  return exponent + 2 * series(z, [z](int n) { return z * z * (2 * n - 1) / (2 * n + 1); }) / ln2;
}

inline Real log(Real x) { return log2(x) * ln2; }
inline Real log10(Real x) { return log2(x) / log2(10); }

inline Real sqrt(Real x) { return x == 0 ? 0 : exp2(log2(x) / 2); }
inline Real cbrt(Real x) { return withSign(exp2(log2(abs(x)) / 3), x); }

// A result that lies halfway between two doubles, such as 10 to the 23rd, rounds right only if it is exact. It is a
// whole power of x or of a square root, at most the 34th, and those are multiplied out.
inline Real pow(Real x, Real y) {
  const bool isWhole = abs(y) < 1 << 30 && y == nearest(y);
  if (isWhole && abs(y) <= 34) {
    Real product = 1;
    for (int i = 0; i < abs(y); ++i) product *= x;
    return y < 0 ? 1 / product : product;
  }
  if (x < 0 && !isWhole) return undefined;
  if (const Real root = double(sqrt(x)); !isWhole && root != 1 && root * root == x) return pow(root, 2 * y);
  return withSign(exp2(y * log2(abs(x))), x < 0 && nearest(y) % 2 ? -1 : 1);
}

inline Real sinh(Real x) { return (expm1(x) - expm1(-x)) / 2; }
inline Real cosh(Real x) { return (exp(x) + exp(-x)) / 2; }
inline Real tanh(Real x) { return abs(x) > 50 ? withSign(1, x) : sinh(x) / cosh(x); }

// Gives sin(x + quarters * pi / 2).
inline Real turnedSine(Real x, int quarters) {
  if (!(abs(x) < 1 << 30)) return undefined;
  const int whole = nearest(x / halfPi);
  for (const double part : halfPiParts) x -= Real(whole) * part;
  const int quadrant = (whole + quarters) & 3, odd = 1 - quadrant % 2;
  const Real result = series(odd ? x : 1, [=](int n) { return -x * x / ((2 * n + odd) * (2 * n + odd - 1)); });
  return quadrant < 2 ? result : -result;
}

inline Real sin(Real x) { return turnedSine(x, 0); }
inline Real cos(Real x) { return turnedSine(x, 1); }
inline Real tan(Real x) { return sin(x) / cos(x); }

// Euler's series, whose terms at least halve.
inline Real atan(Real x) {
  if (abs(x) > 1) return withSign(halfPi, x) - atan(1 / x);
  const Real scale = x / (1 + x * x);
  return series(scale, [=](int n) { return x * scale * (2 * n) / (2 * n + 1); });
}

inline Real atan2(Real y, Real x) {
  if (x == 0) return withSign(halfPi, y);
  return atan(y / x) + (x < 0 ? withSign(2 * halfPi, y) : 0);
}

inline Real asin(Real x) { return atan2(x, sqrt((1 - x) * (1 + x))); }
inline Real acos(Real x) { return atan2(sqrt((1 - x) * (1 + x)), x); }

inline Real erf(Real x) {
  if (abs(x) > 7) return withSign(1, x);
  return series(x, [x](int n) { return 2 * x * x / (2 * n + 1); }) * exp(-x * x) / sqrt(halfPi / 2);
}
}  // namespace warpcc::exact_math
