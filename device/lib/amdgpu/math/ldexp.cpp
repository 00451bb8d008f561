// llvm.ldexp is one instruction for each lane here. It cannot be the portable
// definition, because the SPIR-V back end crashes on it.
#include "core/functions.h"

#define LDEXP(name, T, W) \
  WARPCC_OVERRIDE T##W __warpcc_##name##_##T##W(T##W x, i32##W n) { return __builtin_elementwise_ldexp(x, n); }

WARPCC_FLOATS(LDEXP, ldexp)
