// The program is linked with the host compiler's OpenMP runtime, whose locks differ in size from
// those of LLVM's, so it must see that runtime's header.
#pragma once
#pragma clang system_header

#ifdef __WARPCC_GCC_OMP_H
#pragma push_macro("__malloc__")
#define __malloc__(deallocator) __malloc__  // Clang ignores GCC's argument, and says so
#include __WARPCC_GCC_OMP_H
#pragma pop_macro("__malloc__")
#else
#include_next <omp.h>
#endif
