// Defines a vector function by calling the scalar one, or whatever overrides
// that, on each lane. There is a macro for each form in core/functions.h.
#pragma once

#include "core/functions.h"

#define WARPCC_EACH_LANE(Result, W, statement)                                \
  Result result = {};                                                         \
  _Pragma("unroll") for (int i = 0; i < WARPCC_LANES_##W; ++i) { statement; } \
  return result;

#define WARPCC_LANES_UNARY(name, T, W)                                 \
  WARPCC_DEFINE T##W __warpcc_##name##_##T##W(T##W x) {                \
    WARPCC_EACH_LANE(T##W, W, result[i] = __warpcc_##name##_##T(x[i])) \
  }
#define WARPCC_LANES_BINARY(name, T, W)                                      \
  WARPCC_DEFINE T##W __warpcc_##name##_##T##W(T##W x, T##W y) {              \
    WARPCC_EACH_LANE(T##W, W, result[i] = __warpcc_##name##_##T(x[i], y[i])) \
  }
#define WARPCC_LANES_TO_INT(name, T, W)                                  \
  WARPCC_DEFINE i32##W __warpcc_##name##_##T##W(T##W x) {                \
    WARPCC_EACH_LANE(i32##W, W, result[i] = __warpcc_##name##_##T(x[i])) \
  }
#define WARPCC_LANES_WITH_INT(name, T, W)                                    \
  WARPCC_DEFINE T##W __warpcc_##name##_##T##W(T##W x, i32##W n) {            \
    WARPCC_EACH_LANE(T##W, W, result[i] = __warpcc_##name##_##T(x[i], n[i])) \
  }
#define WARPCC_LANES_UNARY_OUT(name, T, W)                                                                             \
  WARPCC_DEFINE T##W __warpcc_##name##_##T##W(T##W x, i32##W* n) {                                                     \
    i32##W stored = {};                                                                                                \
    WARPCC_EACH_LANE(T##W, W, i32 lane; result[i] = __warpcc_##name##_##T(x[i], &lane); stored[i] = lane; *n = stored) \
  }
#define WARPCC_LANES_BINARY_OUT(name, T, W)                                                                     \
  WARPCC_DEFINE T##W __warpcc_##name##_##T##W(T##W x, T##W y, i32##W* n) {                                      \
    i32##W stored = {};                                                                                         \
    WARPCC_EACH_LANE(T##W, W, i32 lane; result[i] = __warpcc_##name##_##T(x[i], y[i], &lane); stored[i] = lane; \
                     *n = stored)                                                                               \
  }
