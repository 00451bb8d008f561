#include "opencl/public.h"

#define UNARY(name, T, W) \
  WARPCC_BUILTIN T##W name(T##W x) { return __warpcc_##name##_##T##W(x); }
#define BINARY(name, T, W) \
  WARPCC_BUILTIN T##W name(T##W x, T##W y) { return __warpcc_##name##_##T##W(x, y); }
#define TO_INT(name, T, W) \
  WARPCC_BUILTIN i32##W name(T##W x) { return __warpcc_##name##_##T##W(x); }
#define WITH_INT(name, T, W) \
  WARPCC_BUILTIN T##W name(T##W x, i32##W n) { return __warpcc_##name##_##T##W(x, n); }
#define WITH_ONE_INT(name, T, W) \
  WARPCC_BUILTIN T##W name(T##W x, i32 n) { return name(x, (i32##W)n); }

// NVPTX has one address space, and so one mangled name, for private and generic.
#ifdef __NVPTX__
#define EACH_SPACE(FORM, ...) FORM(__global, __VA_ARGS__) FORM(__local, __VA_ARGS__) FORM(__private, __VA_ARGS__)
#else
#define EACH_SPACE(FORM, ...) \
  FORM(__global, __VA_ARGS__) FORM(__local, __VA_ARGS__) FORM(__private, __VA_ARGS__) FORM(__generic, __VA_ARGS__)
#endif

#define UNARY_OUT_IN(space, name, T, W)                       \
  WARPCC_BUILTIN T##W name(T##W x, space i32##W* n) {         \
    i32##W stored;                                            \
    const T##W result = __warpcc_##name##_##T##W(x, &stored); \
    *n = stored;                                              \
    return result;                                            \
  }
#define BINARY_OUT_IN(space, name, T, W)                         \
  WARPCC_BUILTIN T##W name(T##W x, T##W y, space i32##W* n) {    \
    i32##W stored;                                               \
    const T##W result = __warpcc_##name##_##T##W(x, y, &stored); \
    *n = stored;                                                 \
    return result;                                               \
  }
#define UNARY_OUT(...) EACH_SPACE(UNARY_OUT_IN, __VA_ARGS__)
#define BINARY_OUT(...) EACH_SPACE(BINARY_OUT_IN, __VA_ARGS__)

WARPCC_FLOATS(WITH_INT, ldexp)
WARPCC_FLOAT_VECTORS(WITH_ONE_INT, ldexp)
WARPCC_FLOATS(UNARY_OUT, frexp)
WARPCC_FLOATS(TO_INT, ilogb)
WARPCC_FLOATS(UNARY, logb)
WARPCC_FLOATS(BINARY, nextafter)
WARPCC_FLOATS(BINARY, fmod)
WARPCC_FLOATS(BINARY, remainder)
WARPCC_FLOATS(BINARY_OUT, remquo)
