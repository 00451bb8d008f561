// std::mismatch and its kin have forms for the host's vector registers, whose helpers are host functions.
#pragma clang system_header
#include_next <__algorithm/simd_utils.h>
#ifdef __CUDA_ARCH__
#undef _LIBCPP_VECTORIZE_ALGORITHMS
#define _LIBCPP_VECTORIZE_ALGORITHMS 0
#endif
