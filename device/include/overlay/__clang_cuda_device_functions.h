// cuda/math_after.h replaces the clock of this header.
#pragma clang system_header
#define clock __warpcc_unused_clock
#include_next <__clang_cuda_device_functions.h>
#undef clock
