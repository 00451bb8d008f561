// __ldg and the loads and stores with a cache hint, which move a wide value as one vector.
#pragma once

#include "shuffle.h"

#define __WARPCC_WIDE_LOAD(name)                                              \
  template <class _T, class = typename __warpcc_wide::__shuffled<_T>::__type> \
  __device__ inline _T name(const _T* __address) {                            \
    const ulonglong2 __bits = name((const ulonglong2*)__address);             \
    _T __value;                                                               \
    __builtin_memcpy(&__value, &__bits, sizeof __bits);                       \
    return __value;                                                           \
  }
#define __WARPCC_WIDE_STORE(name)                                                                      \
  template <class _T>                                                                                  \
  __device__ inline void name(_T* __address, typename __warpcc_wide::__shuffled<_T>::__type __value) { \
    ulonglong2 __bits;                                                                                 \
    __builtin_memcpy(&__bits, &__value, sizeof __bits);                                                \
    name((ulonglong2*)__address, __bits);                                                              \
  }
__WARPCC_WIDE_LOAD(__ldg)
__WARPCC_WIDE_LOAD(__ldca)
__WARPCC_WIDE_LOAD(__ldcg)
__WARPCC_WIDE_LOAD(__ldcs)
__WARPCC_WIDE_LOAD(__ldlu)
__WARPCC_WIDE_LOAD(__ldcv)
__WARPCC_WIDE_STORE(__stwb)
__WARPCC_WIDE_STORE(__stcg)
__WARPCC_WIDE_STORE(__stcs)
__WARPCC_WIDE_STORE(__stwt)
#undef __WARPCC_WIDE_LOAD
#undef __WARPCC_WIDE_STORE
