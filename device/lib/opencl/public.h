#pragma once

#include "core/functions.h"

// Defines one overload of an OpenCL C builtin.
#define WARPCC_BUILTIN WARPCC_DEFINE __attribute__((overloadable))
