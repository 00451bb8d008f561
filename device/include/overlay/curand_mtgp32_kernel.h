// Clang's wrapper includes this cuRAND header in every file, because it declares threadIdx and blockDim
// again and must see the types that Clang gave them. That costs time, and fails without cuRAND. Here
// they have their true types.
#pragma clang system_header
#ifndef __WARPCC_IN_PRELUDE
#include_next <curand_mtgp32_kernel.h>
#endif
