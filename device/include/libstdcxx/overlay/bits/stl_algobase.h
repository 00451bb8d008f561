// In libstdc++ 13 and 14 std::copy calls a static member that is not constexpr, and a member can have no
// device twin. The first word of its arguments tells its definitions, which get constexpr, from its calls.
#pragma once
#pragma clang system_header
#include <bits/c++config.h>
#if defined(__CUDA_ARCH__) && __cplusplus >= 202002L && (_GLIBCXX_RELEASE == 13 || _GLIBCXX_RELEASE == 14)
#define __assign_one(to, from) __WARPCC_ASSIGN##to, from)
#define __WARPCC_ASSIGN_Tp constexpr __assign_one(_Tp
#define __WARPCC_ASSIGN__result __assign_one(__result
#include_next <bits/stl_algobase.h>
#undef __assign_one
#else
#include_next <bits/stl_algobase.h>
#endif
