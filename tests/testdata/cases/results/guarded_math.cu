// flags:
// A call that was simplified for a test of its argument does not stand in for a later call without the test.
#include <cmath>
#include "../check.h"

#define GUARDED(name, Real, test, call)                                  \
  __global__ void name(Real *x, const Real *weights, Real *sum, int n) { \
    Real v = *x, total = 0;                                              \
    for (int i = 0; i < n; ++i)                                          \
      if (test) total += call * weights[i];                              \
    for (int i = 0; i < 1000; ++i)                                       \
      if (test) total += call * weights[i];                              \
    *sum = total;                                                        \
    *x = call;                                                           \
  }
GUARDED(smallTanh, float, fabsf(v) < 0.6f, tanhf(v))
GUARDED(largeLog, float, v > 1, logf(v))
GUARDED(positiveLog, double, v > 1, log(v))
GUARDED(smallSinh, float, fabsf(v) < 1, sinhf(v))

template <class Real> Real run(void (*kernel)(Real *, const Real *, Real *, int), Real argument) {
  static const Real zeros[1000] = {};
  Real *x = upload(&argument, 1);
  kernel<<<1, 1>>>(x, upload(zeros, 1000), upload(zeros, 1), 3);
  download(&argument, x, 1);
  return argument;
}

int main() {
  EXPECT(std::fabs(run(smallTanh, 3.0f) - std::tanh(3.0f)) < 1e-5f);
  EXPECT(run(largeLog, 0.0f) == -INFINITY);
  EXPECT(std::isnan(run(positiveLog, -1.0)));
  EXPECT(std::fabs(run(smallSinh, 9.0f) / std::sinh(9.0f) - 1) < 1e-5f);
}
