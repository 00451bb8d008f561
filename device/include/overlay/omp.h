// The program is linked with the host compiler's OpenMP runtime, whose locks differ in size from
// those of LLVM's, so it must see that runtime's header.
#pragma once
#pragma clang system_header

#ifdef __WARPCC_GCC_OMP_H
#pragma push_macro("__malloc__")
#define __malloc__(deallocator) __malloc__  // Clang ignores GCC's argument, and says so
#define omp_depend_t __warpcc_unused_depend_t
#include __WARPCC_GCC_OMP_H
#undef omp_depend_t
typedef void* omp_depend_t;  // Clang's code for depobj takes it for a pointer; GCC's is a struct
#pragma pop_macro("__malloc__")
#else
#include_next <omp.h>
#endif
