// LLVM's SPIR-V back end leaves these older names of the atomic functions as
// imports, which PoCL cannot resolve.
#include "opencl/public.h"

#ifdef __SPIRV__

#define FORWARD(name, space, T) \
  WARPCC_BUILTIN T atom_##name(volatile space T* p, T value) { return atomic_##name(p, value); }
#define EACH_FORM(name) \
  FORWARD(name, __global, i32) FORWARD(name, __global, u32) FORWARD(name, __local, i32) FORWARD(name, __local, u32)

EACH_FORM(xchg)
EACH_FORM(min)
EACH_FORM(max)

#endif
