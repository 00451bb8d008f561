// libc++'s std::sort is constexpr, and so a device function, but at run time it calls host code,
// some of which is in the compiled library. A heap sort needs neither that nor recursion.
#pragma clang system_header
#if defined(__CUDA_ARCH__) && __cplusplus >= 202002L && !defined(__WARPCC_LIBCXX_SORT)
#define __WARPCC_LIBCXX_SORT
#include <__algorithm/partial_sort.h>

_LIBCPP_BEGIN_NAMESPACE_STD
template <class _Policy, class _Iterator, class _Less>
__device__ void __sort_dispatch(_Iterator __first, _Iterator __last, _Less& __less) {
  std::__partial_sort<_Policy>(__first, __last, __last, __less);
}
_LIBCPP_END_NAMESPACE_STD
#endif
#include_next <__algorithm/sort.h>
