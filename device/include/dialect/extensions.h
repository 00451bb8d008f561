// What nvcc and GCC have built in, and Clang lacks.
#pragma clang system_header

// plugin/sema/one_sided_calls.cpp makes a throw in a constexpr function call this.
#ifdef __CUDA_ARCH__
extern "C" __device__ inline void __warpcc_throw() __asm__("__cxa_rethrow");
extern "C" __device__ inline void __warpcc_throw() { __builtin_trap(); }
#endif

#include "gcc_builtins.h"

// A GPU's pass reads host functions too, and would refuse these in them.
#ifdef __CUDA_ARCH__
int __warpcc_host_setjmp(void*);
__attribute__((__noreturn__)) void __warpcc_host_longjmp(void*, int);
#define __builtin_setjmp __warpcc_host_setjmp
#define __builtin_longjmp __warpcc_host_longjmp
#endif

#if defined(__WARPCC_HOST_IS_GCC) && !defined(__FLOAT_WORD_ORDER__)
#define __FLOAT_WORD_ORDER__ __BYTE_ORDER__
#endif

#if defined(__WARPCC_HOST_IS_GCC) && defined(__x86_64__) && !defined(__LONG_DOUBLE_128__)
typedef long double __float80;
#endif
