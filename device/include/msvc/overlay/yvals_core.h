// The STL takes __CUDACC_VER_MAJOR__ to mean nvcc's front end, and demands a recent one. Without it,
// it checks Clang's version, which is the one that matters.
#pragma clang system_header
#pragma push_macro("__CUDACC_VER_MAJOR__")
#undef __CUDACC_VER_MAJOR__
#include_next <yvals_core.h>
#pragma pop_macro("__CUDACC_VER_MAJOR__")

// The vectorised algorithms are in the compiled library, which is host code.
#ifdef __CUDA_ARCH__
#undef _USE_STD_VECTOR_ALGORITHMS
#define _USE_STD_VECTOR_ALGORITHMS 0
#endif
