// flags:
// Each __builtin_ math function gives what the function of that name does, and pow has the standard's overloads.
#include <type_traits>

#include "../check.h"

#define SAME(name, ...) wrong += __builtin_##name(__VA_ARGS__) != name(__VA_ARGS__)
#define ONE(name) SAME(name, x), SAME(name##f, (float)x)
#define TWO(name) SAME(name, x * 1e9, y), SAME(name##f, (float)x * 1e9f, (float)y)

__global__ void kernel(int* out, double x, double y) {
  static_assert(std::is_same_v<decltype(pow(1.f, 2)), double> && std::is_same_v<decltype(std::pow(1.f, 2.f)), float>);
  int wrong = 0;
  ONE(acos), ONE(asin), ONE(asinh), ONE(atan), ONE(atanh), ONE(cbrt), ONE(cos), ONE(cosh), ONE(erf), ONE(erfc);
  ONE(exp), ONE(exp2), ONE(expm1), ONE(ilogb), ONE(lgamma), ONE(llrint), ONE(llround), ONE(log), ONE(log10);
  ONE(log1p), ONE(log2), ONE(lrint), ONE(lround), ONE(round), ONE(sin), ONE(sinh), ONE(sqrt), ONE(tan), ONE(tanh), ONE(tgamma);
  TWO(atan2), TWO(fdim), TWO(fmod), TWO(hypot), TWO(nextafter), TWO(pow), TWO(remainder);
  double whole, sine, cosine;
  int exponent;
  wrong += __builtin_modf(y, &whole) != y - 1 || whole != 1;
  wrong += __builtin_frexp(y, &exponent) != y / 2 || exponent != 1 || __builtin_ldexp(y, exponent) != 2 * y;
  __builtin_sincos(x, &sine, &cosine);
  wrong += fabs(sine - sin(x)) + fabs(cosine - cos(x)) > 1e-15;
  *out = wrong;
}

int main() {
  int wrong = -1, *out = upload(&wrong, 1);
  kernel<<<1, 1>>>(out, 0.7, 1.3);
  download(&wrong, out, 1);
  EXPECT(wrong == 0);
}
