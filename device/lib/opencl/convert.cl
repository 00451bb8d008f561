// Conversions between integer types. LLVM's SPIR-V back end chooses their
// instructions without regard to the source's sign, so that convert_int of the
// char -1 is 255. For a float to its own type, it writes an invalid instruction.
// Other targets have libclc's.
#include "opencl/public.h"

#ifdef __SPIRV__

// Unoptimised, a result passes through a variable. That parts two conversions in
// a row, which the back end would merge into a mask that it cannot select.
#pragma clang optimize off

#define IS_SIGNED(T) ((T) - 1 < 0)
#define HIGHEST(T) (~0UL >> (64 - 8 * sizeof(T) + IS_SIGNED(T)))
#define LOWEST(T) (IS_SIGNED(T) ? -(long)HIGHEST(T) - 1 : 0)

#define CAST_SCALAR(x, T) (T)(x)
#define CAST_VECTOR(x, T) __builtin_convertvector(x, T)

// Nothing here needs rounding, so the five names of a conversion do the same.
#define ROUNDINGS(name, To, From, value)                   \
  WARPCC_BUILTIN To name(From x) {                         \
    const To result = value;                               \
    return result;                                         \
  }                                                        \
  WARPCC_BUILTIN To name##_rte(From x) { return name(x); } \
  WARPCC_BUILTIN To name##_rtz(From x) { return name(x); } \
  WARPCC_BUILTIN To name##_rtp(From x) { return name(x); } \
  WARPCC_BUILTIN To name##_rtn(From x) { return name(x); }

#define CONVERT(To, From, N, CAST)                                                                        \
  static From##N fit_##From##_##To##N(From##N x) {                                                        \
    if (LOWEST(To) > LOWEST(From)) x = x < (From##N)(From)LOWEST(To) ? (From##N)(From)LOWEST(To) : x;     \
    if (HIGHEST(To) < HIGHEST(From)) x = x > (From##N)(From)HIGHEST(To) ? (From##N)(From)HIGHEST(To) : x; \
    return x;                                                                                             \
  }                                                                                                       \
  ROUNDINGS(convert_##To##N, To##N, From##N, CAST(x, To##N))                                              \
  ROUNDINGS(convert_##To##N##_sat, To##N, From##N, convert_##To##N(fit_##From##_##To##N(x)))

#define EACH_WIDTH(To, From)        \
  CONVERT(To, From, , CAST_SCALAR)  \
  CONVERT(To, From, 2, CAST_VECTOR) \
  CONVERT(To, From, 3, CAST_VECTOR) \
  CONVERT(To, From, 4, CAST_VECTOR) \
  CONVERT(To, From, 8, CAST_VECTOR) \
  CONVERT(To, From, 16, CAST_VECTOR)

#define FROM_EACH_TYPE(To) \
  EACH_WIDTH(To, char)     \
  EACH_WIDTH(To, uchar)    \
  EACH_WIDTH(To, short)    \
  EACH_WIDTH(To, ushort)   \
  EACH_WIDTH(To, int)      \
  EACH_WIDTH(To, uint)     \
  EACH_WIDTH(To, long)     \
  EACH_WIDTH(To, ulong)

FROM_EACH_TYPE(char)
FROM_EACH_TYPE(uchar)
FROM_EACH_TYPE(short)
FROM_EACH_TYPE(ushort)
FROM_EACH_TYPE(int)
FROM_EACH_TYPE(uint)
FROM_EACH_TYPE(long)
FROM_EACH_TYPE(ulong)

#define KEEP(T, N) ROUNDINGS(convert_##T##N, T##N, T##N, x)
#define KEEP_EACH_WIDTH(T) KEEP(T, ) KEEP(T, 2) KEEP(T, 3) KEEP(T, 4) KEEP(T, 8) KEEP(T, 16)

KEEP_EACH_WIDTH(half)
KEEP_EACH_WIDTH(float)
KEEP_EACH_WIDTH(double)

#endif
