// How the library's functions are exported. See docs/device-library.md.
#pragma once

#if defined(__CUDA__) || defined(__CUDACC__)
#define WARPCC_DECLARE extern "C" __attribute__((device))
#elif defined(__cplusplus)
#define WARPCC_DECLARE extern "C"
#else
#define WARPCC_DECLARE
#endif

// Every definition is weak, so that no call to it is inlined while something
// can still replace it. The order of the link decides which one survives.

// A new function, in core/, cuda/ or opencl/.
#define WARPCC_DEFINE WARPCC_DECLARE __attribute__((weak))

// A target's replacement for a function of core/.
#define WARPCC_OVERRIDE WARPCC_DEFINE
