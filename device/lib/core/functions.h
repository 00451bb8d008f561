// The math and integer functions of core/, for C, C++ and OpenCL C.
#pragma once

#include "core/linkage.h"
#include "core/types.h"

// The forms that a function can have.
#define WARPCC_UNARY(name, T, W) WARPCC_DECLARE T##W __warpcc_##name##_##T##W(T##W x);
#define WARPCC_BINARY(name, T, W) WARPCC_DECLARE T##W __warpcc_##name##_##T##W(T##W x, T##W y);
#define WARPCC_TO_INT(name, T, W) WARPCC_DECLARE i32##W __warpcc_##name##_##T##W(T##W x);
#define WARPCC_WITH_INT(name, T, W) WARPCC_DECLARE T##W __warpcc_##name##_##T##W(T##W x, i32##W n);
#define WARPCC_UNARY_OUT(name, T, W) WARPCC_DECLARE T##W __warpcc_##name##_##T##W(T##W x, WARPCC_OUT i32##W* n);
#define WARPCC_BINARY_OUT(name, T, W) \
  WARPCC_DECLARE T##W __warpcc_##name##_##T##W(T##W x, T##W y, WARPCC_OUT i32##W* n);

WARPCC_FLOATS(WARPCC_WITH_INT, ldexp)
WARPCC_FLOATS(WARPCC_WITH_INT, scalbn)
// The exponent of an infinity or a NaN is 0.
WARPCC_FLOATS(WARPCC_UNARY_OUT, frexp)
// INT_MIN for zero; INT_MAX for an infinity or a NaN.
WARPCC_FLOATS(WARPCC_TO_INT, ilogb)
WARPCC_FLOATS(WARPCC_UNARY, logb)
WARPCC_FLOATS(WARPCC_BINARY, nextafter)
WARPCC_FLOATS(WARPCC_BINARY, fmod)
WARPCC_FLOATS(WARPCC_BINARY, remainder)
// Stores the quotient's sign and its low seven bits.
WARPCC_FLOATS(WARPCC_BINARY_OUT, remquo)

// Both give the type's width for zero.
WARPCC_INTEGERS(WARPCC_UNARY, clz)
WARPCC_INTEGERS(WARPCC_UNARY, ctz)
