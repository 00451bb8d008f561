#include "opencl/public.h"

typedef char signed_u8;
typedef short signed_u16;
typedef int signed_u32;
typedef long signed_u64;
#define SIGNED_TYPE(name, T, W) WARPCC_VECTOR_TYPE(name, signed_##T, W)
WARPCC_INTEGER_VECTORS(SIGNED_TYPE, )

#define EITHER_SIGN(name, T, W)                                              \
  WARPCC_BUILTIN T##W name(T##W x) { return __warpcc_##name##_##T##W(x); }   \
  WARPCC_BUILTIN signed_##T##W name(signed_##T##W x) {                       \
    return __builtin_astype(name(__builtin_astype(x, T##W)), signed_##T##W); \
  }

WARPCC_INTEGERS(EITHER_SIGN, clz)
WARPCC_INTEGERS(EITHER_SIGN, ctz)
