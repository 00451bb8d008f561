// Products and quotients of _Complex numbers, rounded at the steps at which the host rounds.
#include "core/wide/number.h"

namespace wide {
namespace {

struct Complex {
  Number real, imaginary;

  WARPCC_INLINE bool IsInfinite() const { return real.IsInfinite() || imaginary.IsInfinite(); }
  WARPCC_INLINE bool IsBounded() const { return real.kind <= Kind::kFinite && imaginary.kind <= Kind::kFinite; }
  WARPCC_INLINE bool IsLost() const { return real.IsNaN() && imaginary.IsNaN(); }
};

// Keeps only the direction of an infinite number; in any other, takes NaN for zero.
WARPCC_SHARED Complex Tame(Complex z) {
  auto tame = [&](Number x) {
    return x.IsInfinite() ? WithSign(One(), x.negative) : z.IsInfinite() || x.IsNaN() ? Zero(x.negative) : x;
  };
  return {tame(z.real), tame(z.imaginary)};
}

template <class F>
WARPCC_SHARED Number Rounded(Number x) {
  return Load<F>(Store<F>(x));
}

template <class F>
WARPCC_SHARED Complex Product(Complex z, Complex w) {
  return {Rounded<F>(z.real * w.real) - Rounded<F>(z.imaginary * w.imaginary),
          Rounded<F>(z.real * w.imaginary) + Rounded<F>(z.imaginary * w.real)};
}

WARPCC_INLINE Complex Times(Number factor, Complex z) { return {factor * z.real, factor * z.imaginary}; }

// C's annex G wants an infinite product wherever a factor is infinite or a term overflows.
template <class F>
WARPCC_SHARED Complex Multiply(Complex z, Complex w) {
  Complex product = Product<F>(z, w);
  if (!product.IsLost()) return product;
  auto overflows = [&](Number x) {
    return Rounded<F>(x * w.real).IsInfinite() || Rounded<F>(x * w.imaginary).IsInfinite();
  };
  if (!z.IsInfinite() && !w.IsInfinite() && !overflows(z.real) && !overflows(z.imaginary)) return product;
  return Times(Infinity(), Product<F>(Tame(z), Tame(w)));
}

// Rounds to the format's precision but not to its range, so that no step overflows or underflows.
template <class F>
WARPCC_SHARED Number Shortened(Number x) {
  return Scale(Rounded<F>(Scale(x, -x.exponent)), x.exponent);
}

// Smith's method.
template <class F>
WARPCC_SHARED Complex Divide(Complex z, Complex w) {
  bool steep = IsSmaller(w.real, w.imaginary);
  Number large = steep ? w.imaginary : w.real, small = steep ? w.real : w.imaginary;
  Number ratio = Shortened<F>(small / large);
  Number a = Shortened<F>(z.real * ratio), b = Shortened<F>(z.imaginary * ratio);
  Number denominator = Shortened<F>(Shortened<F>(small * ratio) + large);
  Complex quotient = {Shortened<F>(steep ? a + z.imaginary : b + z.real) / denominator,
                      Shortened<F>(steep ? b - z.real : z.imaginary - a) / denominator};
  if (!quotient.IsLost()) return quotient;

  Complex conjugate = {w.real, -w.imaginary};
  if (w.real.IsZero() && w.imaginary.IsZero()) return Times(Infinity(w.real.negative), z);
  if (z.IsInfinite() && w.IsBounded()) return Times(Infinity(), Product<F>(Tame(z), conjugate));
  if (w.IsInfinite() && z.IsBounded()) return Times(Zero(), Product<F>(z, Tame(conjugate)));
  return quotient;
}

template <class F, Complex (*Operation)(Complex, Complex)>
WARPCC_INLINE u128 Apply(u128 a, u128 b, u128 c, u128 d, u128* imaginary) {
  Complex result = Operation({Load<F>(a), Load<F>(b)}, {Load<F>(c), Load<F>(d)});
  *imaginary = Store<F>(result.imaginary);
  return Store<F>(result.real);
}

}  // namespace

WARPCC_FOR_BOTH_FORMATS(u128, complex_mul, (u128 a, u128 b, u128 c, u128 d, u128* imaginary),
                        Apply<F, Multiply<F>>(a, b, c, d, imaginary))
WARPCC_FOR_BOTH_FORMATS(u128, complex_div, (u128 a, u128 b, u128 c, u128 d, u128* imaginary),
                        Apply<F, Divide<F>>(a, b, c, d, imaginary))

}  // namespace wide
