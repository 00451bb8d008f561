// cuda/intrinsics.h reads this header after Clang's wrapper, which would make all of it device-only.
#pragma clang system_header
#ifndef __WARPCC_IN_PRELUDE
#include_next <crt/device_functions.hpp>
#endif
