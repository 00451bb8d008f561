#include "opencl/public.h"

#define EITHER_SIGN(name, T, W)                                              \
  WARPCC_BUILTIN T##W name(T##W x) { return __warpcc_##name##_##T##W(x); }   \
  WARPCC_BUILTIN signed_##T##W name(signed_##T##W x) {                       \
    return __builtin_astype(name(__builtin_astype(x, T##W)), signed_##T##W); \
  }

WARPCC_INTEGERS(EITHER_SIGN, clz)
WARPCC_INTEGERS(EITHER_SIGN, ctz)
