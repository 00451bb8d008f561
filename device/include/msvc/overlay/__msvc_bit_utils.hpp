// These helpers of <bit> and <numeric> ask the host's processor which instructions it has. The device
// gets the portable forms that the STL keeps for .NET.
#pragma clang system_header
#include <climits>
#include <xtr1common>
#include _STL_INTRIN_HEADER

#pragma push_macro("_M_CEE_PURE")
#ifdef __CUDA_ARCH__
#define _M_CEE_PURE
#endif
#include_next <__msvc_bit_utils.hpp>
#pragma pop_macro("_M_CEE_PURE")
