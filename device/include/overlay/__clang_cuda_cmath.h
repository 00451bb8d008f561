// cuda/math_before.h says what is wrong with the overloads of pow in this header.
#pragma clang system_header
#include <limits>
#pragma push_macro("pow")
#define pow __warpcc_unused_pow
#include_next <__clang_cuda_cmath.h>
#pragma pop_macro("pow")
