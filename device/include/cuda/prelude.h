// CUDA as nvcc offers it: Clang's own wrapper around the toolkit's headers, and what that lacks.
#pragma clang system_header

#include "fast_math.h"

#define __WARPCC_IN_PRELUDE
#include <__clang_cuda_runtime_wrapper.h>
#undef __WARPCC_IN_PRELUDE

// Clang leaves this macro empty, which breaks "#if __CUDACC__".
#undef __CUDACC__
#define __CUDACC__ 1

// Sources count on what nvcc's implicit include brings in.
#include <assert.h>
#include <new>
#include <stdio.h>
#include <time.h>

#include "min_max.h"
