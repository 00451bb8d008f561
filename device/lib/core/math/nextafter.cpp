#include "core/lanes.h"
#include "core/math/format.h"

template <class T>
static T nextafter(T x, T y) {
  using F = warpcc::Format<T>;
  // Neighbours of one sign have consecutive encodings.
  const bool shrinks = (x < y) == (x < 0);
  const T next = x == 0 ? F::value(y < 0 ? F::signBit | 1 : 1) : F::value(F::bits(x) + (shrinks ? -1 : 1));
  return x < y || x > y ? next : x == y ? y : x + y;
}

WARPCC_DEFINE f16 __warpcc_nextafter_f16(f16 x, f16 y) { return nextafter(x, y); }
WARPCC_DEFINE f32 __warpcc_nextafter_f32(f32 x, f32 y) { return nextafter(x, y); }
WARPCC_DEFINE f64 __warpcc_nextafter_f64(f64 x, f64 y) { return nextafter(x, y); }

WARPCC_FLOAT_VECTORS(WARPCC_LANES_BINARY, nextafter)
