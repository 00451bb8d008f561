// LLVM's SPIR-V back end hands the integers of any and all to instructions that
// take booleans, and the module is invalid. Other targets have libclc's.
#include "opencl/public.h"

#ifdef __SPIRV__

#define SIGN_OF_SCALAR(name, T) \
  WARPCC_BUILTIN i32 name(signed_##T x) { return x < 0; }
#define SIGN_OF_LANES(name, combine, T, W)                        \
  WARPCC_BUILTIN i32 name(signed_##T##W x) {                      \
    signed_##T bits = x[0];                                       \
    for (int i = 1; i < WARPCC_LANES_##W; ++i) bits combine x[i]; \
    return bits < 0;                                              \
  }
#define ANY_AND_ALL(unused, T, W) SIGN_OF_LANES(any, |=, T, W) SIGN_OF_LANES(all, &=, T, W)
#define SCALARS(T) SIGN_OF_SCALAR(any, T) SIGN_OF_SCALAR(all, T)

SCALARS(u8)
SCALARS(u16)
SCALARS(u32)
SCALARS(u64)
WARPCC_INTEGER_VECTORS(ANY_AND_ALL, )

#endif
