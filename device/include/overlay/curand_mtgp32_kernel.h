// Clang's wrapper includes this cuRAND header in every file, because it declares threadIdx and blockDim
// again and must see the types that Clang gave them. That costs time, and fails without cuRAND. With
// the plugin they have their true types.
#pragma clang system_header
#if !defined(__WARPCC_IN_PRELUDE) || (!defined(__WARPCC_PLUGIN__) && __has_include_next(<curand_mtgp32_kernel.h>))
#include_next <curand_mtgp32_kernel.h>
#endif
