#pragma once

#include "core/functions.h"

// Defines one overload of an OpenCL C builtin.
#define WARPCC_BUILTIN WARPCC_DEFINE __attribute__((overloadable))

// signed_u32x4 is int4.
typedef char signed_u8;
typedef short signed_u16;
typedef int signed_u32;
typedef long signed_u64;
#define SIGNED_TYPE(name, T, W) WARPCC_VECTOR_TYPE(name, signed_##T, W)
WARPCC_INTEGER_VECTORS(SIGNED_TYPE, )
