// Conditions for overrides. One build of the library serves every GPU, so they
// are calls, which become constants when a kernel is compiled.
#pragma once

// Under its own name this is a builtin, which Clang 22 believes never returns.
int reflect(const char* question) __asm__("__nvvm_reflect");

// 90 stands for sm_90.
static inline bool gpuIsAtLeast(int number) { return reflect("__CUDA_ARCH") >= 10 * number; }

// Whether float arithmetic takes subnormal numbers for zero.
static inline bool flushesSubnormals() { return reflect("__CUDA_FTZ"); }
