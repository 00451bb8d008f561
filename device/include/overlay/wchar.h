// char_traits<wchar_t> calls these by name, and std/runtime.h defines their symbols. As templates they give
// way to a project's own.
#pragma clang system_header
#include_next <wchar.h>

#if defined(__CUDA_ARCH__) && !defined(__WARPCC_WCHAR_H)
#define __WARPCC_WCHAR_H
extern "C++" {
template <class = void>
__attribute__((device)) int wmemcmp(const wchar_t* __a, const wchar_t* __b, __SIZE_TYPE__ __n) {
  return __builtin_wmemcmp(__a, __b, __n);
}
template <class = void>
__attribute__((device)) wchar_t* wmemchr(const wchar_t* __start, wchar_t __wanted, __SIZE_TYPE__ __n) {
  return __builtin_wmemchr(__start, __wanted, __n);
}
template <class = void>
__attribute__((device)) __SIZE_TYPE__ wcslen(const wchar_t* __text) {
  return __builtin_wcslen(__text);
}
}
#endif
