// What the repairs in internal/repair write into their copies of a source.
#pragma clang system_header

// A function is compiled for the named side only if that side uses it. Other files' kernels may
// call one that is relocatable.
#ifndef __CUDA_ARCH__
#define __WARPCC_INLINE_ON_HOST inline
#define __WARPCC_INLINE_ON_DEVICE
#elif defined(__CUDACC_RDC__)
#define __WARPCC_INLINE_ON_HOST
#define __WARPCC_INLINE_ON_DEVICE inline __attribute__((used))
#else
#define __WARPCC_INLINE_ON_HOST
#define __WARPCC_INLINE_ON_DEVICE inline
#endif

namespace __warpcc {
namespace __host {
template <class __T>
cudaError_t cudaMalloc(__T** __memory, size_t __size) {
  return ::cudaMalloc(__memory, __size);
}
template <class __T>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* __found, __T* __kernel) {
  return ::cudaFuncGetAttributes(__found, __kernel);
}
template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* __blocks, __T __kernel, int __threads, size_t __shared) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessor(__blocks, __kernel, __threads, __shared);
}
template <class __T>
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* __blocks, __T __kernel, int __threads,
                                                                   size_t __shared, unsigned __flags) {
  return ::cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(__blocks, __kernel, __threads, __shared, __flags);
}
}  // namespace __host
}  // namespace __warpcc

#if __cplusplus >= 201402L
namespace __warpcc {
// The text of an asm statement, in the form that Clang takes from a constant expression.
struct __asm_text {
  char __chars[4096] = {};
  __SIZE_TYPE__ __length = 0;
  constexpr const char* data() const { return __chars; }
  constexpr __SIZE_TYPE__ size() const { return __length; }
};

// Writes a string in the place of each mention of an operand.
constexpr __asm_text __splice(const char* __source, int __operand, const char* __part) {
  __asm_text __joined;
  while (*__source) {
    const char* __end = __source + 1;
    int __number = 0;
    for (; *__source == '%' && *__end >= '0' && *__end <= '9'; ++__end) __number = __number * 10 + (*__end - '0');
    if (__end > __source + 1 && __number == __operand) {
      for (const char* __next = __part; *__next; ++__next) {
        __joined.__chars[__joined.__length++] = *__next;
        if (*__next == '%') __joined.__chars[__joined.__length++] = '%';
      }
      __source = __end;
      continue;
    }
    if (__source[0] == '%' && __source[1] == '%') ++__end;
    while (__source < __end) __joined.__chars[__joined.__length++] = *__source++;
  }
  return __joined;
}

constexpr __asm_text __splice(const __asm_text& __source, int __operand, const char* __part) {
  return __splice(__source.__chars, __operand, __part);
}
}  // namespace __warpcc
#endif
