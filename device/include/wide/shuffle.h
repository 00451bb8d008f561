// Warp shuffles of the wide types, a half at a time.
#pragma once

#include "overloads.h"

namespace __warpcc_wide {

template <class _T>
struct __shuffled : __widest<_T> {};
template <>
struct __shuffled<__int128> {
  typedef __int128 __type;
};
template <>
struct __shuffled<unsigned __int128> {
  typedef unsigned __int128 __type;
};

}  // namespace __warpcc_wide

#define __WARPCC_WIDE_SHUFFLE(name, Lane)                                                       \
  template <class _T, class = typename __warpcc_wide::__shuffled<_T>::__type>                   \
  __device__ inline _T name(unsigned __mask, _T __value, Lane __lane, int __width = 32) {       \
    unsigned long long __halves[2];                                                             \
    __builtin_memcpy(__halves, &__value, sizeof __halves);                                      \
    for (unsigned long long& __part : __halves) __part = name(__mask, __part, __lane, __width); \
    __builtin_memcpy(&__value, __halves, sizeof __halves);                                      \
    return __value;                                                                             \
  }
__WARPCC_WIDE_SHUFFLE(__shfl_sync, int)
__WARPCC_WIDE_SHUFFLE(__shfl_xor_sync, int)
__WARPCC_WIDE_SHUFFLE(__shfl_up_sync, unsigned)
__WARPCC_WIDE_SHUFFLE(__shfl_down_sync, unsigned)
#undef __WARPCC_WIDE_SHUFFLE
